"""Reading what lookups and roll-ups need.

Conditions are always decided in Python, so that both databases agree. The database only groups
records that are alike, and adds up whole numbers.
"""

from collections.abc import Collection, Iterable, Iterator, Sequence
from datetime import date, datetime
from decimal import localcontext
from typing import Any

from django.db import connection

from builder.records import sql
from builder.records.fields.numbers import ARITHMETIC
from builder.records.formulas.expressions import Formula, Inputs, Reference, value_of
from builder.records.formulas.gathers import Gather, Tally
from builder.records.formulas.routes import Route
from builder.records.region import Region
from builder.records.schema import Field, Table
from builder.records.storage import Record

Row = dict[int, Any]  # Values by field id.

BILLION = 10**9


def compute_now(formula: Formula, record: Record, region: Region) -> Any:
    """What a formula that is not a field comes to for one record. Raises `Invalid`."""
    values = {field.id: record.values[field.slug] for field in formula.fields}
    with localcontext(ARITHMETIC):
        found = [tally(each, [record.id], region)[record.id].result() for each in formula.gathers]
    return formula.compute(Inputs(values, region, found))


def read(table: Table, fields: Iterable[Field], ids: Collection[int]) -> dict[int, Row]:
    """Just these fields of those records that exist."""
    fields = list(fields)
    columns = [field for field in fields if not field.many]
    test, params = sql.among("id", list(ids))
    names = ", ".join(["id", *(field.column for field in columns)])
    statement = f"SELECT {names} FROM {table.sql_name} WHERE {test} AND {table.visible()}"
    rows = {id: _row(columns, cells) for id, *cells in sql.fetch(statement, params)}
    for link in fields:
        if link.many:
            for row in rows.values():
                row[link.id] = []
            test, params = sql.among("source_id", list(rows))
            statement = f"SELECT source_id, target_id FROM {link.junction} WHERE {test}"
            for id, target_id in sql.fetch(statement, params):
                rows[id][link.id].append(target_id)
    return rows


def reaching(route: Route, far_ids: Collection[int]) -> set[int]:
    """The records from which the route leads to any of these."""
    pairs, near, far = _pairs(route)
    test, params = sql.among(far, list(far_ids))
    rows = sql.fetch(f"SELECT DISTINCT {near} FROM {pairs} pair WHERE {test}", params)
    return {id for (id,) in rows if id is not None}


def tally(gather: Gather, ids: Collection[int], region: Region) -> dict[int, Tally]:
    """The roll-up for each of these records, from all that are linked to it."""
    tallies = {id: Tally(gather.how) for id in ids}
    if not ids:
        return tallies
    if gather.how in ("sum", "average", "min", "max") and isinstance(gather.value, Reference):
        _tally_column(gather, tallies, region)
        return tallies
    fields = list(gather.fields)
    each = gather.how == "list"
    for id, row, (times, first) in _groups(gather, ids, fields, "COUNT(*), MIN(far.id)", each):
        tallies[id].read += times
        if (value := gather.share(Inputs(row, region))) is not None:
            tallies[id].add(first, value, times)
    return tallies


def exact_sum(column: str) -> str:
    """Two figures for `added_up`. SQLite's SUM fails past 64 bits, so billions are added apart."""
    return f"SUM({column} / {BILLION}), SUM({column} %% {BILLION})"


def added_up(billions: Any, rest: Any) -> int:
    return int(billions) * BILLION + int(rest)


def _tally_column(gather: Gather, tallies: dict[int, Tally], region: Region) -> None:
    [field] = gather.value_fields
    column, adds = f"far.{field.column}", gather.how in ("sum", "average")
    figures = (
        f"COUNT(*), COUNT({column}), {exact_sum(column) if adds else f'{gather.how}({column})'}"
    )
    groups = _groups(gather, tallies, list(gather.condition_fields), figures)
    for id, row, (times, count, *parts) in groups:
        tallies[id].read += times
        if count and gather.admits(Inputs(row, region)):
            cell = added_up(*parts) if adds else _typed(field, parts[0])
            tallies[id].add(0, value_of(field.kind.from_db(cell), gather.value.type))
            tallies[id].count += count - 1


def _groups(
    gather: Gather, ids: Collection[int], fields: list[Field], figures: str, each: bool = False
) -> Iterator[tuple[int, Row, Sequence[Any]]]:
    route = gather.route
    pairs, near, far = _pairs(route)
    source = f"{pairs} pair JOIN {route.far.sql_name} far ON far.id = {far}"
    if route.incoming and not route.link.many:
        source, near = f"{route.far.sql_name} far", f"far.{route.link.column}"
    test, params = sql.among(near, list(ids))
    keys = ", ".join([near, *(f"far.{field.column}" for field in fields)])
    with connection.cursor() as cursor:
        cursor.execute(
            f"SELECT {keys}, {figures} FROM {source} WHERE {test} AND {route.far.visible('far')} "
            f"GROUP BY {keys}{', far.id' if each else ''}",
            params,
        )
        while rows := cursor.fetchmany(2_000):
            for id, *cells in rows:
                yield id, _row(fields, cells), cells[len(fields) :]


def _pairs(route: Route) -> tuple[str, str, str]:
    """The table that holds the link, and its columns for the near end and the far end."""
    link = route.link
    if link.many:
        table, source, target = link.junction, "pair.source_id", "pair.target_id"
    else:
        table, source, target = link.table.sql_name, "pair.id", f"pair.{link.column}"
    return (table, target, source) if route.incoming else (table, source, target)


def _row(fields: list[Field], cells: Sequence[Any]) -> Row:
    return {
        field.id: None if cell is None else field.kind.from_db(cell)
        for field, cell in zip(fields, cells, strict=False)
    }


def _typed(field: Field, cell: Any) -> Any:
    """SQLite gives the smallest of some dates as text."""
    if isinstance(cell, str):
        return (date if field.kind.key == "date" else datetime).fromisoformat(cell)
    return cell
