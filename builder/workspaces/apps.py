from django.apps import AppConfig


class WorkspacesConfig(AppConfig):
    name = "builder.workspaces"

    def ready(self) -> None:
        from builder.records import menu
        from builder.workspaces.kind import WorkspaceKind
        from studio.conversations import kinds

        kinds.register(WorkspaceKind())
        menu.add_action("Change the structure", url_name="structure", icon="settings")
        menu.add_action("Trash", url_name="structure-trash", icon="trash")
