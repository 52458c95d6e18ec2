from django.apps import AppConfig


class DemosConfig(AppConfig):
    name = "builder.agents.demos"
    label = "agent_demos"
