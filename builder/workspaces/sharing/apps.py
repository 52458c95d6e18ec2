from django.apps import AppConfig


class SharingConfig(AppConfig):
    name = "builder.workspaces.sharing"

    def ready(self) -> None:
        from builder.workspaces.sharing.kind import WorkspaceKind
        from catalog import kinds

        kinds.register(WorkspaceKind())
