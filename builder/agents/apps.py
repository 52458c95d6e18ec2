from django.apps import AppConfig


class AgentsConfig(AppConfig):
    name = "builder.agents"
    label = "agents"

    def ready(self) -> None:
        from builder.agents.design.types import KINDS
        from builder.agents.editor import navigation
        from builder.agents.sharing.kind import AgentTemplateKind
        from catalog import kinds as templates
        from studio.conversations import kinds as designs

        for kind in KINDS:
            designs.register(kind())
        templates.register(AgentTemplateKind())
        navigation.register()
