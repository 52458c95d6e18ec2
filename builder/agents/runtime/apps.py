from django.apps import AppConfig


class RuntimeConfig(AppConfig):
    name = "builder.agents.runtime"
    label = "agent_runtime"

    def ready(self) -> None:
        from builder.agents.runtime import library  # noqa: F401  It registers a connection.
