"""Which tables and fields agents use, so that none is deleted from under them."""

from collections.abc import Iterable, Iterator

from django.db.models import F

from builder.agents.models import Draft, SavedTool, Version
from builder.agents.runtime.models import Activation
from builder.agents.shapes.config import Config
from builder.agents.shapes.tables import TablePlace
from builder.agents.shapes.tools import Tool
from builder.agents.tables.fitting import connection_of
from builder.agents.tools.matching import spoken
from builder.records.changes import former_options
from builder.records.changes.usage import Use
from builder.records.schema import Field, Schema, Table
from studio.text import quoted


def uses_by_agents(schema: Schema) -> Iterator[Use]:
    """Earlier revisions and versions do not count, or nothing could ever be deleted."""
    named = {"content__icontains": str(schema.workspace_id)}
    drafts = Draft.objects.filter(**named).select_related("agent")
    for draft in drafts.filter(revision=F("agent__revision")):
        yield from _of_agent(schema, draft.config, f"the agent {quoted(draft.agent)}")
    for draft in drafts.filter(pk__in=Activation.objects.values("revision")):
        if draft.revision != draft.agent.revision:
            yield from _of_agent(schema, draft.config, f"the active agent {quoted(draft.agent)}")
    for version in Version.objects.filter(**named, agent__published=F("pk")):
        yield from _of_agent(schema, version.config, f"the published agent {quoted(version.agent)}")
    for saved in SavedTool.objects.filter(**named):
        yield from _of_tool(schema, saved.tool, "the library")


def _of_agent(schema: Schema, config: Config, agent: str) -> Iterator[Use]:
    for tool in config.tools:
        yield from _of_tool(schema, tool, agent)
    trigger = config.capabilities.trigger
    if (event := trigger and trigger.record) and (parts := _parts(schema, event, event.fields)):
        yield Use(f"what starts {agent}", parts)


def _of_tool(schema: Schema, tool: Tool, holder: str) -> Iterator[Use]:
    if (connection := connection_of(tool)) is None:
        return
    ids: list[int | None] = [column.field for column in (*connection.inputs, *connection.show)]
    ids += [fixed.field for fixed in connection.fixed]
    ids += [connection.owner.field, connection.owner.link] if connection.owner else []
    if parts := _parts(schema, connection, ids):
        options = {
            (field, option)
            for fixed in connection.fixed
            for field in schema.fields
            if field.id == fixed.field
            for option in former_options.options_in(field, fixed.value)
        }
        yield Use(f"the tool {quoted(spoken(tool.name))} of {holder}", parts, options=options)


def _parts(schema: Schema, place: TablePlace, ids: Iterable[int | None]) -> set[Field | Table]:
    wanted = set(ids)
    tables = [table for table in schema.tables if table.id == place.table]
    return {*tables, *(field for field in schema.fields if field.id in wanted)}
