"""Proposing tables in place of sample data, and following the author's word on that.

No model has a part in it. Where no table fits, or two fit equally, the design is left as it is.
"""

import re
from collections.abc import Sequence
from contextlib import suppress

from builder.agents.planning.language import cues
from builder.agents.planning.language.meaning import key_for, spoken, stems
from builder.agents.planning.reading.jobs import meant_kind
from builder.agents.shapes.capabilities import Trigger
from builder.agents.shapes.overview import Overview, PlannedTool
from builder.agents.shapes.tables import RecordEvent, TableConnection, ToolColumn
from builder.agents.shapes.tools import Parameter, ToolContract
from builder.agents.tables import asking, columns, jobs, mapping
from builder.agents.validation import RESERVED_NAMES
from builder.records.loading import schemas_of
from builder.records.schema import Table
from builder.records.workspaces import list_workspaces
from builder.workspaces.planning.language.names import singular
from studio.accounts.models import Member
from studio.errors import Invalid
from studio.text import quoted

MAX_WORKSPACES = 50  # The newest.
MAX_TOOLS = 30
# A job and a table are about the same thing if each has a word of one of these.
ALIKE = [
    stems("enquiry inquiry lead message callback quote request prospect"),
    stems("book booking appointment reservation reserve reschedule"),
    stems("ticket complaint problem issue fault"),
]
VERBS = stems("check look up cancel change update create add open report place track status")
PRICES = ["How much does it cost?", "What are your prices?"]
BY_KIND = {
    "create": mapping.creating,
    "check": mapping.finding_own,
    "cancel": mapping.cancelling,
    "change": mapping.changing,
}


def tables_of(actor: Member) -> list[Table]:
    newest = list(list_workspaces(actor).reverse()[:MAX_WORKSPACES])
    return [table for schema in schemas_of(newest) for table in schema.tables]


def propose(overview: Overview, brief: str, tables: Sequence[Table]) -> None:
    """For a first overview. A look-up is made public only where the brief names its table."""
    said = sentences_of(brief)
    if not tables or any(asking.declines(text, tables) for text in said):
        return
    with jobs.following(overview):
        for text in said:
            _start_on_records(overview, text, tables)
            if named := asking.tables_named(text, tables):
                _use(overview, text, named)
        _connect_what_fits(overview, tables)


def follow(overview: Overview, text: str, tables: Sequence[Table]) -> str | None:
    """Make the edit that a later sentence asks for. Returns a remark, or None if it asks none."""
    if not tables or (text.rstrip().endswith("?") and not cues.starts(text, "request")):
        return None
    named = asking.tables_named(text, tables)
    with jobs.following(overview):
        if asking.declines(text, tables):
            return "" if _disconnect(overview, text, named) else None
        if _start_on_records(overview, text, tables):
            return ""
        if named:
            return _use(overview, text, named)
        if asking.speaks_of_tables(text, tables) and _connect_what_fits(overview, tables):
            return ""
    return None


def sentences_of(text: str) -> list[str]:
    return [each for each in re.split(r"(?<=[.!?])\s+|\n+", text.strip()) if each]


def _connect_what_fits(overview: Overview, tables: Sequence[Table]) -> bool:
    before = list(overview.tools)
    for tool in [each for each in overview.tools if each.source == "sample"]:
        scores = {table: _likeness(tool, table) for table in tables}
        fitting = {t: made for t in tables if scores[t] and (made := _on(overview, tool, t))}
        best = [
            table for table in fitting if scores[table] == max(map(scores.__getitem__, fitting))
        ]
        if len(best) == 1:
            jobs.replace_tool(overview, fitting[best[0]])
    _let_customers_come_back(overview, tables)
    return overview.tools != before


def _use(overview: Overview, text: str, named: Sequence[Table]) -> str:
    """The author has named the table, so only the job is in question."""
    table = named[0]
    if sum(each.name.casefold() == table.name.casefold() for each in named) > 1:
        return (
            f"More than one workspace has a table {quoted(table.name)}. "
            "Build the draft, and choose it under the tool's Answered by."
        )
    public = asking.looks_up(text) and not columns.is_personal(table)
    free = [tool for tool in overview.tools if tool.source != "saved"]
    about = stems(text) - VERBS
    meant = [t for t in free if _likeness(t, table) or about & stems(spoken(t.name))]
    made = [each for tool in meant if (each := _on(overview, tool, table, public=public))]
    for tool in made:
        jobs.replace_tool(overview, tool)
    _let_customers_come_back(overview, named)
    if made or (not meant and _add_job(overview, table, public=public)):
        return ""
    return (
        f"I could not match a job to the fields of {quoted(table.name)}. "
        "Build the draft, and choose them under the tool's Answered by."
    )


def _likeness(tool: PlannedTool, table: Table) -> int:
    job, name = stems(spoken(tool.name)) - VERBS, stems(singular(table.name.lower()))
    if name and name <= job:
        return 2
    return int(any(job & words and name and name <= words for words in ALIKE))


def _on(
    overview: Overview, tool: PlannedTool, table: Table, *, public: bool = False
) -> PlannedTool | None:
    """The tool as that table would answer it, if it can."""
    kind = meant_kind(spoken(tool.name)) or ("create" if tool.changes_something else "search")
    if public and not tool.changes_something:
        asked = [each.name for each in tool.parameters if each.type == "text"]
        connection = mapping.finding_public(table, next(iter(asked), None))
    elif kind in BY_KIND and (kind == "create" or not overview.nodes):
        connection = BY_KIND[kind](tool, table)
    else:
        return None
    if connection is None or tool.changes_something != (connection.action != "find"):
        return None
    with suppress(Invalid):
        made = jobs.connected(tool, connection, table)
        for parameter in made.parameters:  # A verified customer need not know their numbers.
            parameter.required &= not (parameter.type == "reference" and connection.match)
        return made
    return None


def _let_customers_come_back(overview: Overview, tables: Sequence[Table]) -> None:
    """A record that they may ask about later needs their address, and they need its number."""
    by_id = {table.id: table for table in tables}
    asked_about = {
        tool.table.table: tool.table.match
        for tool in overview.tools
        if tool.table and tool.table.action != "create" and tool.table.whose == "own"
    }
    for tool in overview.tools:
        old = tool.table
        if not (old and old.action == "create" and old.owner):
            continue
        if old.table in asked_about and old.table in by_id:
            new = old.model_copy(deep=True)
            new.show = new.show or asked_about[old.table]
            given = any(column.field == old.owner.field for column in old.inputs)
            if not (given or tool.requires_verification):
                (new.contact if old.owner.link else new.write).append(
                    ToolColumn(field=old.owner.field)
                )
            with suppress(Invalid):
                jobs.replace_tool(overview, jobs.connected(tool, new, by_id[old.table]))


def _add_job(overview: Overview, table: Table, *, public: bool) -> bool:
    if overview.nodes or overview.capabilities.translation or len(overview.tools) >= MAX_TOOLS:
        return False
    thing = singular(table.name.lower())
    name = f"Look up {table.name.lower()}" if public else f"Take a new {thing}"
    taken = [*RESERVED_NAMES, *(tool.name for tool in overview.tools)]
    tool = ToolContract(name=key_for(name, taken, "tool"), description=f"{name}.")
    connection: TableConnection | None
    if public:
        connection = mapping.finding_public(table)
        when = f"The customer asks about {table.name.lower()}, or what one costs."
    else:
        tool.parameters = [Parameter(name="name"), Parameter(name="email", type="email")]
        tool.parameters.append(Parameter(name="message"))
        connection, when = mapping.creating(tool, table), f"The customer has a new {thing}."
    if connection is None:
        return False
    priced = public and any(field.type == "currency" for field in table.fields)
    with suppress(Invalid):
        planned, phrases = jobs.connected(tool, connection, table), PRICES if priced else []
        jobs.put_job(overview, planned, name=name, when=when, phrases=phrases)
        return True
    return False


def _disconnect(overview: Overview, text: str, named: Sequence[Table]) -> bool:
    ids = {table.id for table in named}
    tools = [t for t in overview.tools if t.table and (not ids or t.table.table in ids)]
    spoken_of = [tool for tool in tools if stems(spoken(tool.name)) <= stems(text)]
    for tool in spoken_of or tools:
        jobs.replace_tool(overview, tool.model_copy(update={"source": "sample", "table": None}))
    trigger = overview.capabilities.trigger
    stops = bool(trigger and trigger.record and (not ids or trigger.record.table in ids))
    if stops:
        overview.capabilities.trigger = Trigger()
    return bool(tools) or stops


def _start_on_records(overview: Overview, text: str, tables: Sequence[Table]) -> bool:
    if overview.capabilities.trigger is None:
        return False
    found = {table: moments for table in tables if any(moments := asking.starts_on(text, table))}
    if len(found) != 1 or re.search("webhook", text, re.IGNORECASE):
        return False
    [(table, (created, updated))] = found.items()
    event = RecordEvent(
        workspace=table.workspace_id, table=table.id, created=created, updated=updated
    )
    overview.capabilities.trigger = Trigger(type="record", record=event)
    return True
