"""Sorted pages. Empty values come last either way, and ties go to the older record.

A page that follows another starts from its last keys, not from an offset. What comes after those
keys is split into stretches that an index can each answer, so a deep page costs no more.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from builder.records import limits, sql
from builder.records.fields.base import Sql
from builder.records.schema import Field, Table
from studio.errors import Invalid
from studio.text import quoted

MOST_STRETCHES = 24  # A select with more options is sorted without an index.

Stretch = tuple[list[Sql], int]  # Its tests, and how many keys they hold still.


@dataclass(frozen=True)
class Key:
    field: Field
    descending: bool

    @property
    def sql(self) -> Sql:
        return self.field.kind.order_sql(self.field)

    @property
    def direction(self) -> str:
        return f"{'DESC' if self.descending else 'ASC'} NULLS LAST"

    @property
    def by_option(self) -> bool:
        return self.field.kind.key == "select" and len(self.field.options) <= MOST_STRETCHES

    @property
    def indexable(self) -> bool:
        return self.by_option or not (self.field.target or self.field.kind.has_options)

    def same(self, value: Any) -> Sql:
        expression, params = self.sql
        if self.by_option:
            expression, params = self.field.column, []
            value = None if value is None else self.field.options[value]
        if value is None:
            return f"{expression} IS NULL", params
        return f"{expression} = %s", [*params, value]

    def beyond(self, value: Any) -> Sql:
        expression, params = self.sql
        return f"{expression} {'<' if self.descending else '>'} %s", [*params, value]

    def places(self) -> list[int | None]:
        order = range(len(self.field.options))
        return [*(reversed(order) if self.descending else order), None]


def keys_of(table: Table, sort: str) -> list[Key]:
    keys: dict[Field, Key] = {}
    for term in (part.strip() for part in sort.split(",") if part.strip()):
        field = table.field(term.removeprefix("-"))
        if not field.kind.sortable:
            raise Invalid(f"Records cannot be sorted by {quoted(field.slug)}.")
        keys.setdefault(field, Key(field, term.startswith("-")))
    if len(keys) > limits.MAX_SORTS:
        raise Invalid(f"Records can be sorted by at most {limits.MAX_SORTS} fields at once.")
    return list(keys.values())


def positions(
    table: Table, tests: list[Sql], keys: list[Key], after: Sequence[Any], limit: int, offset: int
) -> list[tuple[Any, ...]]:
    """Each record's keys, then its id. `after` is such a position, or empty for the start."""
    stretches = _stretches_after(keys, after) if after else _stretches(keys)
    if len(stretches) > 1 and not keys[0].indexable:  # Each would read the whole table.
        stretches = [([sql.joined("OR", [sql.joined("AND", own) for own, _ in stretches])], 0)]
    columns = "".join(f"{key.sql[0]} AS k{at}, " for at, key in enumerate(keys))
    column_params = [param for key in keys for param in key.sql[1]]
    selects, params = [], []
    for own, still in stretches:
        test, test_params = sql.joined("AND", [*tests, *own])
        selects.append(
            f"SELECT * FROM (SELECT {columns}id FROM {table.sql_name} WHERE {test} "
            f"{_order(keys, still)} LIMIT {limit + offset:d}) AS stretch"
        )
        params += [*column_params, *test_params]
    window = f"{_order(keys, 0)} LIMIT {limit:d} OFFSET {offset:d}"
    return sql.fetch(f"SELECT * FROM ({' UNION ALL '.join(selects)}) AS found {window}", params)


def _order(keys: list[Key], still: int) -> str:
    """The order within a stretch, worded so that an index gives it."""
    terms = [f"k{at} {key.direction}" for at, key in enumerate(keys)]
    if sql.is_sqlite():
        terms = terms[still:]
    elif still and keys[0].by_option:
        # PostgreSQL does not see that IS NULL holds a column still, so every key is named.
        terms[0] = keys[0].field.column
    return f"ORDER BY {', '.join([*terms, 'id'])}"


def _stretches(keys: list[Key]) -> list[Stretch]:
    if keys and keys[0].by_option:
        return [([keys[0].same(place)], 1) for place in keys[0].places()]
    return [([], 0)]


def _stretches_after(keys: list[Key], after: Sequence[Any]) -> list[Stretch]:
    *values, last_id = after
    ties = [key.same(value) for key, value in zip(keys, values, strict=True)]
    stretches: list[Stretch] = [([*ties, ("id > %s", [last_id])], len(keys))]
    for at, (key, value) in enumerate(zip(keys, values, strict=True)):
        if value is None:
            continue
        later: list[int | None] = [None]
        if at == 0 and key.by_option:
            later = key.places()[key.places().index(value) + 1 :]
        else:
            stretches.append(([*ties[:at], key.beyond(value)], at))
        stretches += [([*ties[:at], key.same(place)], at + 1) for place in later]
    return stretches
