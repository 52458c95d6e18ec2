"""A column's total over all the records that match, exact on both databases."""

from collections.abc import Mapping
from decimal import Decimal
from typing import Any

from builder.records import filters, querying, sql
from builder.records.fields import FIELD_TYPES
from builder.records.fields.numbers import ARITHMETIC, plain
from builder.records.querying import Query
from builder.records.region import Region
from builder.records.schema import Field
from studio.errors import Invalid
from studio.text import quoted

COUNTS = ("filled", "empty")
# SQLite's sums overflow at 64 bits, so the high and the low digits are added apart.
SPLIT = 10**9


def offered(field: Field) -> tuple[str, ...]:
    extremes = {"number": ("sum", "average", "min", "max"), "date": ("min", "max")}
    return (*extremes.get(filters.family(field), ()), *COUNTS)


def check(field: Field, total: str) -> None:
    if total not in offered(field):
        known = ", ".join(offered(field))
        raise Invalid(f"The total of {quoted(field.label)} is one of {known}, not {quoted(total)}.")


def totals(query: Query, asked: Mapping[Field, str]) -> dict[Field, Any]:
    """In one query. A total of no values is None."""
    for field, total in asked.items():
        check(field, total)
    parts = {field: _aggregates(field, total) for field, total in asked.items()}
    if not parts:
        return {}
    where, params = querying.where(query.tests())
    columns = ", ".join(part for each in parts.values() for part in each)
    cells = iter(sql.fetch(f"SELECT {columns} FROM {query.table.sql_name} {where}", params)[0])
    return {f: _value(f, asked[f], [next(cells) for _ in each]) for f, each in parts.items()}


def to_json(field: Field, total: str, value: Any) -> Any:
    if total in COUNTS or value is None:
        return value
    return plain(value) if _is_whole(field, total) else field.to_json(value)


def display(field: Field, total: str, value: Any, region: Region) -> str:
    if value is None:
        return "–"
    if total == "average":
        value = value.quantize(Decimal("0.01"), context=ARITHMETIC)
    if total in COUNTS or _is_whole(field, total):
        return FIELD_TYPES["number"].display(value, field, region)
    return field.display(value, region)


def _is_whole(field: Field, total: str) -> bool:
    return total in ("sum", "average") and not hasattr(field.kind, "places")


def _aggregates(field: Field, total: str) -> list[str]:
    column = field.column
    if total in COUNTS:
        empty = field.kind.empty_sql(field)
        return [f"COUNT(*) FILTER (WHERE {empty if total == 'empty' else f'NOT ({empty})'})"]
    if total in ("min", "max"):
        return [f"{total}({column})"]
    return [f"SUM({column} / {SPLIT})", f"SUM({column} %% {SPLIT})", f"COUNT({column})"]


def _value(field: Field, total: str, cells: list[Any]) -> Any:
    if total in COUNTS or cells[0] is None:
        return cells[0]
    if total in ("min", "max"):
        [stored] = cells
        # SQLite gives a date's extreme as text.
        return (
            field.parse(stored, Region()) if isinstance(stored, str) else field.kind.from_db(stored)
        )
    high, low, count = map(int, cells)
    places = getattr(field.kind, "places", 0)
    exact = Decimal(high * SPLIT + low).scaleb(-places, ARITHMETIC)
    if total == "sum":
        return exact
    step = Decimal(1).scaleb(-(places or 6))
    return ARITHMETIC.divide(exact, count).quantize(step, context=ARITHMETIC)
