from django.apps import AppConfig


class ChangesConfig(AppConfig):
    name = "builder.records.changes"
    label = "changes"

    def ready(self) -> None:
        from builder.records import signals, workspaces
        from builder.records.changes import holding, replaced

        signals.records_erased.connect(replaced.forget)
        workspaces.before_deleting.append(holding.check_workspace)
