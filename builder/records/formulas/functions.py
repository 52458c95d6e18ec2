"""Every function that a formula can call."""

from collections.abc import Callable
from datetime import date
from decimal import ROUND_CEILING, ROUND_FLOOR, ROUND_HALF_UP
from difflib import get_close_matches
from functools import partial
from operator import attrgetter, contains
from typing import NamedTuple

from builder.records.formulas import conditions, dates, operations, texts
from builder.records.formulas.expressions import Expression, Today
from builder.records.formulas.types import day_of
from studio.errors import Invalid
from studio.text import counted, quoted

MANY = 50


class Function(NamedTuple):
    usage: str
    build: Callable[..., Expression]
    fewest: int = 1
    most: int = 1

    @property
    def name(self) -> str:
        return self.usage.partition("(")[0]


GROUPS = {
    "Conditions": [
        Function("if(condition, then, otherwise)", conditions.choose, 2, MANY),
        Function("is_empty(x)", conditions.is_empty),
        Function("if_empty(x, instead)", conditions.first_given, 2, MANY),
    ],
    "Numbers": [
        Function("round(x, places)", partial(operations.rounded, ROUND_HALF_UP), 1, 2),
        Function("floor(x)", partial(operations.rounded, ROUND_FLOOR), 1, 2),
        Function("ceil(x)", partial(operations.rounded, ROUND_CEILING), 1, 2),
        Function("abs(x)", operations.absolute),
        Function("min(x, y)", partial(operations.extreme, min), 1, MANY),
        Function("max(x, y)", partial(operations.extreme, max), 1, MANY),
        Function("sum(x, y)", operations.total, 1, MANY),
        Function("average(x, y)", operations.average, 1, MANY),
    ],
    "Text": [
        Function("concat(x, y)", texts.concatenate, 1, MANY),
        Function('join(", ", x, y)', texts.join, 2, MANY),
        Function("upper(text)", partial(texts.changed, str.upper)),
        Function("lower(text)", partial(texts.changed, str.lower)),
        Function("proper(text)", partial(texts.changed, str.title)),
        Function("trim(text)", partial(texts.changed, lambda text: " ".join(text.split()))),
        Function("length(text)", texts.length),
        Function("left(text, count)", texts.left, 2, 2),
        Function("right(text, count)", texts.right, 2, 2),
        Function("mid(text, start, count)", texts.middle, 3, 3),
        Function('part(text, "@", 2)', texts.part, 3, 3),
        Function("replace(text, old, new)", texts.replace, 3, 3),
        Function("pad(x, width)", texts.pad, 2, 2),
        Function("contains(text, piece)", partial(texts.tested, contains), 2, 2),
        Function("starts_with(text, piece)", partial(texts.tested, str.startswith), 2, 2),
        Function("ends_with(text, piece)", partial(texts.tested, str.endswith), 2, 2),
    ],
    "Dates": [
        Function("today()", partial(Today, "date"), 0, 0),
        Function("date(year, month, day)", dates.from_parts, 3, 3),
        Function("date_of(time)", day_of),
        Function("year(date)", partial(dates.number_of, attrgetter("year"))),
        Function("quarter(date)", partial(dates.number_of, lambda day: (day.month + 2) // 3)),
        Function("month(date)", partial(dates.number_of, attrgetter("month"))),
        Function("week(date)", partial(dates.number_of, lambda day: day.isocalendar().week)),
        Function("day(date)", partial(dates.number_of, attrgetter("day"))),
        Function("weekday(date)", partial(dates.number_of, date.isoweekday)),
        Function("hour(time)", dates.hour),
        Function("month_name(date)", partial(dates.name_of, "LLLL")),
        Function("weekday_name(date)", partial(dates.name_of, "cccc")),
        Function("add_months(date, count)", partial(dates.add_months, 1), 2, 2),
        Function("add_years(date, count)", partial(dates.add_months, 12), 2, 2),
        Function("start_of_month(date)", partial(dates.in_month, 1)),
        Function("end_of_month(date)", partial(dates.in_month, 31)),
        Function("hours_between(from, to)", dates.hours_between, 2, 2),
        Function("days_between(from, to)", dates.days_between, 2, 2),
        Function("months_between(from, to)", partial(dates.months_between, 1), 2, 2),
        Function("years_between(from, to)", partial(dates.months_between, 12), 2, 2),
    ],
}
FUNCTIONS = {function.name: function for group in GROUPS.values() for function in group}
# As spreadsheets spell them.
OTHER_NAMES = {
    "avg": "average",
    "ceiling": "ceil",
    "coalesce": "if_empty",
    "concatenate": "concat",
    "edate": "add_months",
    "ifs": "if",
    "isblank": "is_empty",
    "isempty": "is_empty",
    "len": "length",
    "substitute": "replace",
}


def usual_name(name: str) -> str:
    return OTHER_NAMES.get(name.lower(), name.lower())


def call(name: str, operands: list[Expression]) -> Expression:
    function = FUNCTIONS.get(usual_name(name))
    if function is None:
        near = get_close_matches(name.lower(), FUNCTIONS, 1)
        hint = f" Did you mean {FUNCTIONS[near[0]].usage}?" if near else ""
        raise Invalid(f"There is no function {quoted(name)}.{hint}")
    fewest, most = function.fewest, function.most
    if not fewest <= len(operands) <= most:
        wanted = counted(fewest, "value") if fewest == most else f"{fewest} to {most} values"
        raise Invalid(f"{quoted(name)} takes {wanted}, not {len(operands)}: {function.usage}.")
    return function.build(*operands)
