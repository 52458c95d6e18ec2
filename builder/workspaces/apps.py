from django.apps import AppConfig


class WorkspacesConfig(AppConfig):
    name = "builder.workspaces"

    def ready(self) -> None:
        from builder.records import menu, signals
        from builder.workspaces.changing import forgetting
        from builder.workspaces.kind import WorkspaceKind
        from studio.conversations import kinds

        kinds.register(WorkspaceKind())
        signals.records_erased.connect(forgetting.forget)
        menu.add_action("Change the structure", url_name="structure", icon="settings")
        menu.add_action("Trash", url_name="structure-trash", icon="trash")
