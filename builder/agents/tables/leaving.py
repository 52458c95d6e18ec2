"""An agent that leaves the organisation leaves its tables behind, and takes none of their ids."""

from contextlib import suppress

from builder.agents.shapes.capabilities import Trigger
from builder.agents.shapes.config import Config
from builder.agents.shapes.tools import Placeholder, Tool
from builder.agents.tables.fitting import connection_of, table_at
from builder.agents.tools.matching import spoken
from builder.records import outside
from studio.text import quoted


def without_tables(config: Config) -> Config:
    capabilities = config.capabilities
    if capabilities.trigger and capabilities.trigger.record:
        capabilities = capabilities.model_copy(update={"trigger": Trigger()})
    tools = [_as_placeholder(tool) for tool in config.tools]
    return config.model_copy(update={"tools": tools, "capabilities": capabilities})


def notices(config: Config) -> list[str]:
    """What `without_tables` changes, for whoever gets the agent."""
    said = [
        f"The tool {quoted(spoken(tool.name))} used a workspace's table, which stays behind. "
        "It is a placeholder, and fails until it is connected."
        for tool in config.tools
        if connection_of(tool)
    ]
    if config.capabilities.trigger and config.capabilities.trigger.record:
        said.append("A table's records started this agent. It now waits for its webhook.")
    return said


def _as_placeholder(tool: Tool) -> Tool:
    if connection_of(tool) is None:
        return tool
    # The choices of a link are the titles of real records.
    kept = _options_of_fields(tool)
    parameters = [
        each if each.options in kept else each.model_copy(update={"type": "text", "options": []})
        for each in tool.parameters
    ]
    return tool.model_copy(update={"connection": Placeholder(), "parameters": parameters})


def _options_of_fields(tool: Tool) -> list[list[str]]:
    connection, kept = connection_of(tool), [[], ["Yes", "No"]]
    assert connection is not None
    with suppress(outside.Gone):
        kept += [field.options for field in table_at(connection).schema.fields]
    return kept
