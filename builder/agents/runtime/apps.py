from django.apps import AppConfig


class RuntimeConfig(AppConfig):
    name = "builder.agents.runtime"
    label = "agent_runtime"
