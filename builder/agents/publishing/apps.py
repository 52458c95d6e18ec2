from django.apps import AppConfig


class PublishingConfig(AppConfig):
    name = "builder.agents.publishing"
    label = "agent_publishing"
