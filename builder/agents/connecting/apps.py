from django.apps import AppConfig


class ConnectingConfig(AppConfig):
    name = "builder.agents.connecting"
    label = "agent_connecting"

    def ready(self) -> None:
        from builder.agents.connecting.calling import run_http
        from builder.agents.tools.connections import register

        register("http")(run_http)
