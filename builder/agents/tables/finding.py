"""The records that a call is about."""

import re
from collections.abc import Iterator

from builder.agents.tables import columns, owners
from builder.agents.tables.visit import Visit
from builder.agents.tools.arguments import BadArgument
from builder.agents.tools.matching import fold, spoken
from builder.records import filters, querying, reading, sql, storage
from builder.records.fields.base import Sql
from builder.records.limits import MAX_ID
from builder.records.schema import Field
from builder.records.storage import Record
from studio.errors import Invalid
from studio.text import quoted

MAX_READ = 50
MAX_WORDS = 6
NOTHING: Sql = ("FALSE", [])


def find(visit: Visit) -> list[Record]:
    """Up to `MAX_READ`. Where some have the very words that were given, only those."""
    connection, table = visit.connection, visit.table
    given = [
        (columns.field_of(table, column.field), visit.arguments[column.name])
        for column in connection.match
        if column.name in visit.arguments
    ]
    if connection.whose == "all" and connection.action == "update" and not given:
        name = str(connection.match[0].name)
        raise BadArgument(name, f"The {spoken(name)} is missing.")
    tests = [*_reach(visit), *(_test(visit, field, text) for field, text in given)]
    where, params = querying.where(tests)
    order = "id" if connection.whose == "public" else "id DESC"
    near = storage.select(table, f"{where} ORDER BY {order} LIMIT %s", [*params, MAX_READ])
    exact = [record for record in near if all(_is(record, *each) for each in given)]
    # With nobody to confirm it, a near miss would change a stranger's record.
    strict = connection.whose == "all" and connection.action == "update"
    return exact if exact or strict else near


def linked_record(field: Field, name: str, text: str) -> int:
    """The record that a link's input names by its title."""
    near = reading.search_titles(field.linked, text[: filters.MAX_PHRASE], limit=MAX_READ)
    found = [record for record in near if fold(record.title) == fold(text)][:1] or near
    if len(found) != 1:
        trouble = "More than one" if found else "No"
        raise BadArgument(name, f"{trouble} {spoken(name)} matches {quoted(text)}.")
    return found[0].id


def _reach(visit: Visit) -> Iterator[Sql]:
    yield visit.table.visible(), []
    if visit.live:  # Sample rows are made up, so no real customer hears of them.
        yield "NOT sample", []
    if visit.connection.whose == "own":
        yield owners.own_records(visit.table, visit.connection, visit.subject)


def _test(visit: Visit, field: Field | None, text: str) -> Sql:
    if field is None or field.type == "serial_number":
        digits = re.fullmatch(r"\D{0,12}?(\d{1,18})", text)
        if digits is None or (number := int(digits[1])) > MAX_ID:
            return NOTHING
        if field:
            return f"{field.column} = %s", [number]
        return "id = %s", [{told: id for id, told in visit.told.items()}.get(number, number)]
    if field.type == "email":
        return sql.among("id", owners.holding(field, text))
    if field.type == "phone":
        return sql.contains("search_key"), [_digits(text)]
    if field.target or filters.family(field) == "text":
        conditions = [("contains", word) for word in _words(text)]
    else:
        conditions = [("any_of" if field.type == "multi_select" else "is", text)]
    group = [{"field": field.slug, "operator": op, "value": value} for op, value in conditions]
    try:
        return sql.joined("AND", filters.tests(visit.table, {"conditions": group}))
    except Invalid:
        return NOTHING


def _words(text: str) -> list[str]:
    """So that "tune ups" finds "Tune-up"."""
    words = re.findall(r"\w+", text)[:MAX_WORDS] or [text]
    return [word.removesuffix("s") if len(word) > 2 else word for word in words]


def _is(record: Record, field: Field | None, text: str) -> bool:
    if field and field.type == "phone":
        return _digits(record.values[field.slug] or "") == _digits(text)
    if field and field.target:
        ids = field.linked_ids(record.values[field.slug])
        return fold(text) in map(fold, reading.titles(field.target, ids).values())
    if field and filters.family(field) == "text":
        return fold(str(record.values[field.slug])) == fold(text)
    return True


def _digits(text: str) -> str:
    return re.sub(r"\D", "", text)
