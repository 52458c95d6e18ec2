from django.apps import AppConfig


class TablesConfig(AppConfig):
    name = "builder.agents.tables"
    label = "agent_tables"

    def ready(self) -> None:
        from builder.agents.runtime.background import records, runs
        from builder.agents.tables import calling, events
        from builder.agents.tables.usage import uses_by_agents
        from builder.agents.tools.connections import register
        from builder.records import signals
        from builder.records.changes import usage

        register("table")(calling.run_table)
        usage.register(uses_by_agents)
        signals.record_written.connect(events.note)
        signals.records_erased.connect(records.forget)
        events.noted.connect(records.start_next)
        runs.ended.connect(records.start_after)
