from django.apps import AppConfig


class InboxConfig(AppConfig):
    name = "builder.records.inbox"

    def ready(self) -> None:
        from builder.records import menu, signals
        from builder.records.changes import usage
        from builder.records.inbox import fields, forgetting

        menu.add_action("Messages", url_name="inbox", icon="inbox")
        usage.register(fields.uses, within=True)
        signals.records_erased.connect(forgetting.forget)
