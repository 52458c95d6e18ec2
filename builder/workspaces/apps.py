from django.apps import AppConfig


class WorkspacesConfig(AppConfig):
    name = "builder.workspaces"

    def ready(self) -> None:
        from builder.workspaces.kind import WorkspaceKind
        from studio.conversations import kinds

        kinds.register(WorkspaceKind())
