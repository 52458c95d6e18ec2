from django.apps import AppConfig


class SharingConfig(AppConfig):
    name = "builder.workspaces.sharing"

    def ready(self) -> None:
        from builder.records import menu
        from builder.workspaces.sharing.kind import WorkspaceKind
        from catalog import kinds

        kinds.register(WorkspaceKind())
        menu.add_action("Share as template", url_name="workspace-share", icon="share")
