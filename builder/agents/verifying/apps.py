from django.apps import AppConfig


class VerifyingConfig(AppConfig):
    name = "builder.agents.verifying"
    label = "agent_verifying"
