from django.apps import AppConfig


class AgentsConfig(AppConfig):
    name = "builder.agents"
    label = "agents"
