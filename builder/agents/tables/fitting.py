"""Keeping a tool's inputs and guards in step with the fields that it uses."""

from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import TypeVar

from builder.agents.parsing import refusal
from builder.agents.shapes.config import Config
from builder.agents.shapes.overview import Overview, PlannedTool
from builder.agents.shapes.tables import RecordEvent, TableConnection, TablePlace, ToolColumn
from builder.agents.shapes.tools import Parameter, Tool, ToolContract
from builder.agents.tables import checking, columns
from builder.records import outside
from builder.records.schema import Field, Table
from studio.errors import Invalid
from studio.text import quoted

AnyTool = TypeVar("AnyTool", Tool, PlannedTool)
Content = TypeVar("Content", Config, Overview)


def connection_of(tool: ToolContract) -> TableConnection | None:
    held = getattr(tool, "table" if isinstance(tool, PlannedTool) else "connection", None)
    return held if isinstance(held, TableConnection) else None


def table_at(place: TablePlace, *, lock: bool = False) -> Table:
    return outside.find_table(place.workspace, place.table, lock=lock)


def fit(tool: AnyTool, table: Table) -> AnyTool:
    """The author keeps each input's wording and limits, and may ask for an optional field."""
    connection = connection_of(tool)
    assert connection is not None
    connection = _named(connection, table)
    finds_own = connection.action != "create" and connection.whose == "own"
    verified = tool.requires_verification or finds_own
    if found := list(checking.problems(connection, table, verified=verified)):
        raise refusal([f"The tool {quoted(tool.name)} {each}" for each in found])
    places = {parameter.name: place for place, parameter in enumerate(tool.parameters)}
    parameters = list(_parameters(connection, table, tool.parameters))
    parameters.sort(key=lambda parameter: places.get(parameter.name, len(places)))
    return tool.model_copy(
        update={
            "table" if isinstance(tool, PlannedTool) else "connection": connection,
            "parameters": parameters,
            "requires_verification": verified,
            "changes_something": connection.action != "find",
        }
    )


def fitted(tool: AnyTool) -> AnyTool:
    """Any tool, as it is to be saved. Another organisation's workspace is one that is not there."""
    if (connection := connection_of(tool)) is None:
        return tool
    try:
        return fit(tool, table_at(connection))
    except outside.Gone:
        raise _not_there(f"The tool {quoted(tool.name)}") from None


def for_saving(content: Content, agent_type: str, before: Content | None = None) -> Content:
    """A tool that has been broken since it was chosen does not hold up other changes."""
    tools = []
    for tool in content.tools:
        connection = connection_of(tool)
        if connection and connection.whose == "all" and agent_type != "background":
            raise Invalid(
                f"The tool {quoted(tool.name)} reaches everyone's records, which only a background "
                "agent may. Choose the customer's own records."
            )
        tools.append(refitted(tool) if before and tool in before.tools else fitted(tool))
    trigger = content.capabilities.trigger
    if trigger and trigger.record and not (before and before.capabilities.trigger == trigger):
        watched_table(trigger.record)
    return content.model_copy(update={"tools": tools})


def as_of_now(config: Config) -> Config:
    """For running: options and required fields may have changed since the draft was saved."""
    if not any(map(connection_of, config.tools)):
        return config
    return config.model_copy(update={"tools": [refitted(tool) for tool in config.tools]})


def watched_table(event: RecordEvent, *, lock: bool = False) -> Table:
    try:
        table = table_at(event, lock=lock)
        outside.find_fields(table, event.fields)
    except outside.Gone:
        raise _not_there("What starts the agent") from None
    return table


def _not_there(subject: str) -> Invalid:
    return Invalid(f"{subject} names a workspace, table or field that is not there.")


def refitted(tool: AnyTool) -> AnyTool:
    """One that no longer fits its table is left as it is. Calling it says what is wrong."""
    with suppress(Invalid):
        return fitted(tool)
    return tool


def _named(connection: TableConnection, table: Table) -> TableConnection:
    contacts = columns.contact_table(table, connection)
    taken = {column.name for column in connection.inputs if column.name}
    groups: dict[str, list[ToolColumn]] = {}
    for group, among in (("match", table), ("contact", contacts), ("write", table)):
        chosen = getattr(connection, group)
        if group == "write":  # "Date" picks the booking, and "new date" is where it moves to.
            picked = {column.field: column.name for column in groups["match"]}
            chosen = [_as_new(column, picked.get(column.field)) for column in chosen]
        chosen = columns.named(among, chosen, taken)
        groups[group] = chosen if group == "match" else list(_with_times(among, chosen, taken))
        taken |= {column.name for column in groups[group] if column.name}
    groups["show"] = columns.named(table, connection.show, checking.RESERVED_RESULTS)
    fixed = [columns.followed(table, each) for each in connection.fixed]
    return connection.model_copy(update={**groups, "fixed": fixed})


def _as_new(column: ToolColumn, picked_as: str | None) -> ToolColumn:
    if column.name or not picked_as:
        return column
    return ToolColumn(field=column.field, name=f"new_{picked_as}"[:64])


def _with_times(
    table: Table, chosen: Sequence[ToolColumn], taken: set[str]
) -> Iterator[ToolColumn]:
    """A date and time is asked for in two parts: first the date."""
    times = Counter(column.field for column in chosen)
    used = taken | {column.name for column in chosen}
    for column in chosen:
        yield column
        if (
            columns.chosen_field(table, column.field).type == "datetime"
            and times[column.field] == 1
        ):
            name = f"{str(column.name)[:58]}_time" if "time" in used else "time"
            used.add(name)
            yield ToolColumn(field=column.field, name=name)


def _parameters(
    connection: TableConnection, table: Table, earlier: Sequence[Parameter]
) -> Iterator[Parameter]:
    own = {parameter.name: parameter for parameter in earlier}
    for column in connection.match:
        new = columns.parameter_for(columns.field_of(table, column.field), str(column.name))
        if connection.whose == "public" and column.field == table.title.id:
            new.options = columns.titles_to_choose(table)  # Still text: other words may match.
        yield _merged(new, own.get(new.name), needed=False)
    contacts, creates = columns.contact_table(table, connection), connection.action == "create"
    for among, group in ((contacts, connection.contact), (table, connection.write)):
        seen = set()
        for column in group:
            field = columns.chosen_field(among, column.field)
            new = columns.parameter_for(field, str(column.name))
            old = own.get(new.name)
            if field.type == "datetime" and field in seen:
                new.type = "time"
            elif field.target and (titles := columns.titles_to_choose(field.target)):
                new.type, new.options = "choice", titles
            elif field.type == "long_text" and old:  # It holds a value of any type, as words.
                new = old.model_copy()
            seen.add(field)
            new.required = _is_usually_asked(connection, field)
            yield _merged(new, old, needed=creates and field.required)


def _is_usually_asked(connection: TableConnection, field: Field) -> bool:
    if connection.action == "update":
        return len({column.field for column in connection.write}) == 1
    identifies = connection.owner is not None and connection.owner.field == field.id
    return identifies or field is field.table.title


def _merged(new: Parameter, old: Parameter | None, *, needed: bool) -> Parameter:
    if old:
        new.description, new.required = old.description, old.required
    if old and new.type == "number":
        lows = [each for each in (new.minimum, old.minimum) if each is not None]
        highs = [each for each in (new.maximum, old.maximum) if each is not None]
        new.minimum, new.maximum = max(lows, default=None), min(highs, default=None)
    new.required |= needed
    return new
