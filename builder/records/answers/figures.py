"""Answering a tile's question. Each figure comes with the filter that shows the rows behind it."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from datetime import date, datetime
from decimal import Decimal, localcontext
from itertools import pairwise
from typing import Any, NamedTuple

from babel.dates import format_date, format_skeleton
from babel.numbers import format_decimal
from dateutil.relativedelta import relativedelta

from builder.records import periods, querying, reading, sql, storage
from builder.records.answers.suggesting import is_deadline, unfinished
from builder.records.answers.tiles import Question
from builder.records.fields.base import Sql
from builder.records.fields.numbers import ARITHMETIC, plain
from builder.records.formulas.gathering import added_up, exact_sum
from builder.records.querying import Query
from builder.records.region import Region
from builder.records.schema import Field

BARS, ROWS, MONTHS, MONTHS_AHEAD = 8, 6, 12, 3

Condition = dict[str, Any]


@dataclass
class Point:
    label: str
    text: str
    value: Decimal | None = None
    conditions: list[Condition] = field(default_factory=list)
    record_id: int | None = None
    short_label: str = ""
    is_late: bool = False

    @property
    def figure(self) -> str | None:
        return None if self.value is None else plain(self.value)


@dataclass
class Figures:
    points: list[Point]
    conditions: list[Condition] = field(default_factory=list)
    sort: str = ""
    note: str = ""


class Group(NamedTuple):
    key: Any
    value: Decimal | None


def figures(question: Question, region: Region) -> Figures:
    with localcontext(ARITHMETIC):
        return KINDS[question.tile.kind](question, region)


def _number(question: Question, region: Region) -> Figures:
    [(_, value)] = _groups(question, question.query, None)
    return Figures([_point(question, question.title, value, [], region)])


def _split(question: Question, region: Region) -> Figures:
    by = question.by
    assert by
    in_order = by.type == "select" and len(by.options) <= BARS
    groups = _groups(question, question.query, (by.column, []), limit=BARS + 1)
    found = {None if key is None else by.kind.from_db(key): value for key, value in groups}
    keys = list(found)[:BARS]
    if in_order and found:
        keys = [*by.options, *[None] * (None in found)]
    titles = reading.titles(by.target, filter(None, keys)) if by.target else {}
    points = []
    for key in keys:
        label = titles.get(key or 0, "") if by.target else by.display(key, region)
        test = {"operator": "empty"} if key is None else {"operator": "is", "value": _sent(by, key)}
        value = found.get(key, None if question.tile.how == "average" else Decimal(0))
        conditions = [{"field": by.slug, **test}]
        points.append(_point(question, label or f"No {by.label}", value, conditions, region))
    return Figures(points, note=f"The largest {BARS}" if len(found) > len(keys) else "")


def _months(question: Question, region: Region) -> Figures:
    by = question.by
    assert by
    horizon = region.today().replace(day=1) + relativedelta(months=MONTHS_AHEAD + 1)
    latest = _first(question.query.narrowed(_is(by, "lt", horizon)), by, "DESC", 1)
    if not latest:
        return Figures([])
    last = _day(latest[0].values[by.slug], region).replace(day=1)
    starts = [last + relativedelta(months=step) for step in range(1 - MONTHS, 2)]
    spans = [[_is(by, "gte", first), _is(by, "lt", after)] for first, after in pairwise(starts)]
    whole = [spans[0][0], spans[-1][1]]
    ends = [by.to_db(periods.as_values(span, by, region)[1]) for span in pairwise(starts)]
    cases = " ".join(f"WHEN {by.column} < %s THEN {place}" for place in range(MONTHS))
    found = dict(_groups(question, question.query.narrowed(*whole), (f"CASE {cases} END", ends)))
    points = []
    for place, (start, span) in enumerate(zip(starts, spans, strict=False)):
        label = format_skeleton("yMMM", start, locale=region.locale)
        value = found.get(place, None if question.tile.how == "average" else Decimal(0))
        points.append(_point(question, label, value, span, region))
        points[-1].short_label = format_date(start, "LLL", region.locale)
    return Figures(points, whole, f"-{by.slug}", f"{points[0].label} – {points[-1].label}")


def _top(question: Question, region: Region) -> Figures:
    amount = question.amount
    assert amount
    positive = _is(amount, "gt", 0)
    points = []
    for record in _first(question.query.narrowed(positive), amount, "DESC", ROWS):
        value = record.values[amount.slug]
        text = _shown(amount, Decimal(value), region)
        points.append(Point(record.title, text, Decimal(value), record_id=record.id))
    return Figures(points, [positive], f"-{amount.slug}")


def _due(question: Question, region: Region) -> Figures:
    by = question.by
    assert by
    conditions = [] if question.view else unfinished(question.table)
    late = 0
    if is_deadline(by):
        conditions.append({"field": by.slug, "operator": "not_empty"})
        late = reading.count(question.query.narrowed(*conditions, _is(by, "lt", "today")))
    else:
        conditions.append(_is(by, "gte", "today"))
    points = []
    for record in _first(question.query.narrowed(*conditions), by, "ASC", ROWS):
        value = record.values[by.slug]
        is_late = _day(value, region) < region.today()
        points.append(
            Point(record.title, by.display(value, region), None, [], record.id, "", is_late)
        )
    return Figures(points, conditions, by.slug, f"{late:,} overdue" if late else "")


def _groups(question: Question, query: Query, key: Sql | None, limit: int = 100) -> list[Group]:
    """The largest first."""
    amount, averages = question.amount, question.tile.how == "average"
    where, params = querying.where(query.tests())
    figures, size = "COUNT(*)", "COUNT(*)"
    if amount:
        figures = f"COUNT({amount.column}), {exact_sum(amount.column)}"
        size = f"{'AVG' if averages else 'SUM'}({amount.column} * 1.0)"
    grouping = f"GROUP BY 1 ORDER BY {size} DESC NULLS LAST, 1 LIMIT {limit}" if key else ""
    expression, key_params = key or ("NULL", [])
    statement = f"SELECT {expression}, {figures} FROM {query.table.sql_name} {where} {grouping}"
    groups = []
    for found, count, *parts in sql.fetch(statement, [*key_params, *params]):
        value: Decimal | None = Decimal(count)
        if amount and count:
            total = Decimal(amount.kind.from_db(added_up(*parts)))
            value = round(total / count, 2) if averages else total
        groups.append(Group(found, None if amount and averages and not count else value))
    return groups


def _first(query: Query, by: Field, direction: str, limit: int) -> list[storage.Record]:
    where, params = querying.where(query.tests())
    clauses = f"{where} ORDER BY {by.column} {direction}, id LIMIT {limit}"
    return storage.select(query.table, clauses, params)


def _point(
    question: Question, label: str, value: Decimal | None, tests: list[Condition], region: Region
) -> Point:
    text = "–" if value is None else _shown(question.amount, value, region)
    return Point(label, text, value, tests)


def _shown(amount: Field | None, value: Decimal, region: Region) -> str:
    """As a calculation is shown, with money to the currency's own places."""
    if amount is None or amount.type == "rating":
        return format_decimal(value, locale=region.locale)
    return amount.kind.display(value, replace(amount, type="calculation"), region)


def _sent(by: Field, value: Any) -> str:
    return str(value).lower() if isinstance(value, bool) else str(by.to_json(value))


def _is(by: Field, operator: str, value: object) -> Condition:
    return {"field": by.slug, "operator": operator, "value": str(value)}


def _day(value: date, region: Region) -> date:
    return value.astimezone(region.zone).date() if isinstance(value, datetime) else value


KINDS: dict[str, Callable[[Question, Region], Figures]] = {
    "number": _number,
    "split": _split,
    "months": _months,
    "top": _top,
    "due": _due,
}
