"""A call's inputs, saved through the one path by which records change."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any

from builder.agents.shapes.tables import ToolColumn
from builder.agents.tables import columns, finding, owners
from builder.agents.tables.visit import Visit
from builder.agents.tools.arguments import BadArgument
from builder.agents.tools.connections import ToolFailed
from builder.agents.tools.matching import spoken
from builder.agents.tools.templates import fill
from builder.records import outside
from builder.records.schema import Field, Table
from builder.records.storage import Record
from builder.records.values import InvalidValues
from studio.text import quoted

LONGEST_TITLE = 120


def create(visit: Visit) -> Record:
    connection, table = visit.connection, visit.table
    values = _given(visit, table, connection.write) | _fixed(visit)
    if connection.owner and connection.owner.link:
        values[connection.owner.link] = _contact(visit)
    elif connection.owner and (identity := proved_identity(visit)):
        values[connection.owner.field] = identity
    return _create(visit, table, connection.write, values)


def update(visit: Visit, record: Record) -> Record:
    connection, table = visit.connection, visit.table
    values = _given(visit, table, connection.write) | _fixed(visit)
    if not values:
        name = str(connection.write[0].name)
        raise BadArgument(name, f"I need something to change, such as the {spoken(name)}.")
    with _explained(table, connection.write):
        return outside.update(_opening(visit, table, values), record.id, values).record


def proved_identity(visit: Visit) -> str:
    """What a new record is tied to, whatever the customer says. Empty if they proved nothing."""
    if visit.connection.owner is None:
        return ""
    return owners.as_stored(owners.identity_field(visit.table, visit.connection), visit.subject)


def _contact(visit: Visit) -> int | None:
    """One that is known is linked to and left as it is: a stranger may have given its address."""
    field = owners.identity_field(visit.table, visit.connection)
    values = _given(visit, field.table, visit.connection.contact)
    if identity := proved_identity(visit):
        values[field.id] = identity
    if known := owners.holding(field, values.get(field.id, "")):
        return known[-1]
    return _create(visit, field.table, visit.connection.contact, values).id if values else None


def _create(
    visit: Visit, table: Table, chosen: Sequence[ToolColumn], values: dict[int, Any]
) -> Record:
    values = {id: value for id, value in values.items() if value is not None}
    with _explained(table, chosen):
        return outside.create(_opening(visit, table, values), values).record


def _opening(visit: Visit, table: Table, values: dict[int, Any]) -> outside.Opening:
    origin = f"the agent’s tool {quoted(spoken(visit.name))}"
    return outside.Opening(table.workspace_id, table.id, tuple(values), origin)


def _given(visit: Visit, table: Table, chosen: Sequence[ToolColumn]) -> dict[int, Any]:
    names = defaultdict(list)
    for column in chosen:
        names[columns.chosen_field(table, column.field)].append(str(column.name))
    return {
        field.id: _value(field, group, visit.arguments)
        for field, group in names.items()
        if any(name in visit.arguments for name in group)
    }


def _value(field: Field, names: list[str], arguments: dict[str, str]) -> Any:
    if field.type == "datetime":
        if missing := [name for name in names if name not in arguments]:
            raise BadArgument(missing[0], f"I also need the {spoken(missing[0])}.")
        return "T".join(arguments[name] for name in names)
    if len(names) > 1:  # Inputs that have no field of their own share a long text.
        given = [name for name in names if name in arguments]
        return "\n".join(f"{spoken(name).capitalize()}: {arguments[name]}" for name in given)
    text = arguments[names[0]]
    return finding.linked_record(field, names[0], text) if field.target else text


def _fixed(visit: Visit) -> dict[int, Any]:
    values: dict[int, Any] = {}
    for fixed in visit.connection.fixed:
        field = columns.chosen_field(visit.table, fixed.field)
        text = fill(fixed.value, visit.arguments, visit.today)
        if field.type == "text" and len(text) > LONGEST_TITLE:
            text = text[: LONGEST_TITLE - 1].rstrip() + "…"
        try:
            linked = field.target and text
            values[field.id] = finding.linked_record(field, field.label, text) if linked else text
        except BadArgument as error:
            raise ToolFailed(f"The value that it sets is refused. {error}") from None
    return values


@contextmanager
def _explained(table: Table, chosen: Sequence[ToolColumn]) -> Iterator[None]:
    """A refused input goes back to the customer. Any other refusal is the author's to mend."""
    try:
        yield
    except InvalidValues as refusal:
        for column in chosen:
            slug, name = columns.chosen_field(table, column.field).slug, str(column.name)
            if reason := refusal.details.get(slug):
                raise BadArgument(name, f"I can't save that {spoken(name)}. {reason}") from None
        raise ToolFailed(f"{quoted(table.name)} refused the record. {refusal.message}") from None
