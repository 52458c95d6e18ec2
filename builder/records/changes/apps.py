from django.apps import AppConfig


class ChangesConfig(AppConfig):
    name = "builder.records.changes"
    label = "changes"

    def ready(self) -> None:
        from builder.records import signals
        from builder.records.changes import replaced

        signals.records_erased.connect(replaced.forget)
