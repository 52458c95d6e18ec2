from django.apps import AppConfig


class DemosConfig(AppConfig):
    name = "builder.agents.demos"
    label = "agent_demos"

    def ready(self) -> None:
        from builder.agents.demos.kind import DemoKind
        from studio.conversations import kinds

        kinds.register(DemoKind())
