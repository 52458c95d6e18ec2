from django.apps import AppConfig


class TablesConfig(AppConfig):
    name = "builder.agents.tables"
    label = "agent_tables"

    def ready(self) -> None:
        from builder.agents.tables.calling import run_table
        from builder.agents.tools.connections import register

        register("table")(run_table)
