"""What is wrong with the fields chosen for a tool. It is checked on saving and on each call."""

from collections import Counter
from collections.abc import Iterator

from builder.agents.shapes.tables import TableConnection
from builder.agents.tables import columns
from builder.agents.tools.samples import MARKS
from builder.agents.tools.templates import names_in
from builder.records.changes import former_options
from builder.records.schema import Field, Table
from studio.text import quoted

IDENTIFYING = ("email", "text")
MAX_INPUTS = 12
RESERVED_RESULTS = (*MARKS, "message", "count")


def problems(connection: TableConnection, table: Table, *, verified: bool) -> Iterator[str]:
    """Each follows the tool's name. `verified`: the tool is only for verified customers."""
    yield from _owner(connection, table)
    yield from _inputs(connection, table)
    yield from _options(connection, table)
    yield from _results(connection, table, verified)
    yield from _templates(connection)
    if connection.whose == "public" and columns.is_personal(table):
        yield (
            f"cannot be public, as the records of {quoted(table.name)} are personal. "
            "Choose the customer's own records."
        )


def _owner(connection: TableConnection, table: Table) -> Iterator[str]:
    if (owner := connection.owner) is None:
        return
    link = None if owner.link is None else columns.chosen_field(table, owner.link)
    if link and (link.target is None or link.many):
        yield f"cannot find the customer through {quoted(link.label)}, which is no link to one."
        return
    field = columns.chosen_field(columns.contact_table(table, connection), owner.field)
    if field.type not in IDENTIFYING:
        yield f"cannot tell whose a record is by {quoted(field.label)}. Choose an email or text."
    deciding, fixed = link or field, [each.field for each in connection.fixed]
    written = [each.field for each in connection.write]
    may_be_given = connection.action == "create" and link is None
    if deciding.id in fixed or (deciding.id in written and not may_be_given):
        yield f"cannot change {quoted(deciding.label)}, which says whose the record is."


def _inputs(connection: TableConnection, table: Table) -> Iterator[str]:
    for column in connection.match:
        field = columns.field_of(table, column.field)
        if field and not columns.can_be_input(field, written=False):
            yield f"cannot search by {quoted(field.label)}, {_why_not(field)}."
    contacts = columns.contact_table(table, connection)
    written = [columns.chosen_field(contacts, each.field) for each in connection.contact]
    written += [columns.chosen_field(table, each.field) for each in connection.write]
    written += [columns.chosen_field(table, each.field) for each in connection.fixed]
    for field, times in Counter(written).items():
        if not columns.can_be_input(field, written=True):
            yield f"cannot set {quoted(field.label)}, {_why_not(field)}."
        elif times > {"long_text": MAX_INPUTS, "datetime": 2}.get(field.type, 1):
            yield f"sets {quoted(field.label)} twice."
    if len(connection.inputs) > MAX_INPUTS:
        yield f"has {len(connection.inputs)} inputs, and a tool can have {MAX_INPUTS}."


def _options(connection: TableConnection, table: Table) -> Iterator[str]:
    for fixed in connection.fixed:
        field, text = columns.chosen_field(table, fixed.field), fixed.value
        is_plain = text.strip() and "{" not in text
        if field.options and is_plain and not former_options.options_in(field, text):
            yield f"sets {quoted(field.label)} to {quoted(text)}, which is not one of its options."


def _results(connection: TableConnection, table: Table, verified: bool) -> Iterator[str]:
    # A stranger who gives a customer's address is linked to them, and must learn nothing by it.
    linked_blindly = not verified and bool(connection.owner and connection.owner.link)
    open_to_all = connection.whose == "public" or (connection.action == "create" and not verified)
    for column in connection.show:
        field = columns.field_of(table, column.field)
        if column.name in RESERVED_RESULTS:
            yield f"cannot call a result {quoted(column.name)}."
        if field and field.type == "file":
            yield f"cannot show {quoted(field.label)}, which is a file."
        elif field and open_to_all:
            about_people = field.target and columns.is_personal(field.target)
            if about_people or (field.formula and linked_blindly):
                yield f"cannot show {quoted(field.label)} to someone who is not verified."


def _templates(connection: TableConnection) -> Iterator[str]:
    inputs = {column.name for column in connection.inputs}
    used = names_in(" ".join(each.value for each in connection.fixed)) - inputs
    used |= names_in(connection.message) - inputs - {column.name for column in connection.show}
    for name in sorted(used):
        yield f"uses {{{name}}}, which it neither takes nor shows."


def _why_not(field: Field) -> str:
    if field.target:
        return "which links to personal records"
    return "which is a file" if field.type == "file" else "which is filled in automatically"
