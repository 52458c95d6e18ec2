"""Choosing a column's type. It must fit every cell, so that no row is lost to it."""

from collections import Counter

from builder.records import limits
from builder.records.fields import FIELD_TYPES
from builder.records.imports.cells import dates, numbers, words
from builder.records.imports.escaping import split_list
from builder.records.imports.planning import headings as h
from builder.records.imports.sheets import Column
from builder.records.names import CONTROL, fold
from builder.records.plan import PlanField
from studio.text import UNSTORABLE

NUMERIC = ("number", "currency", "percent", "rating", "serial_number")
READINGS: dict[str, tuple[str, ...]] = {
    **dict.fromkeys(NUMERIC, tuple(numbers.MARKS)),
    **dict.fromkeys(("date", "datetime"), dates.ORDERS),
    **{type: (type,) for type in ("checkbox", "email", "phone", "url")},
}
FEW_OPTIONS = 12
MANY_OPTIONS = 30
SHORT = 50
LONG = 255


def field_for(column: Column, type: str = "", name: str = "") -> PlanField:
    type, name = type or type_of(column), name or column.heading
    options = options_of(column, type)
    return PlanField(name=name, type=type, options=options, source_column=column.heading)


def type_of(column: Column) -> str:
    if not column.meaningful:
        return "text"
    for guess in (_checkbox, _date, _phone, _number, _address, _choice):
        if type := guess(column):
            return type
    prose = h.ends_with(column.heading, h.PROSE) and column.longest > SHORT
    return "long_text" if prose or column.multiline or column.longest > LONG else "text"


def options_of(column: Column, type: str) -> list[str]:
    """Its values, once each whatever their case. None where there are too many to be options."""
    if not FIELD_TYPES[type].has_options:
        return []
    values = column.items if type == "multi_select" else None if column.has_more else column.values
    options: dict[str, str] = {}
    for value in values or []:
        if len(value) <= limits.MAX_NAME and not (
            CONTROL.search(value) or UNSTORABLE.search(value)
        ):
            options.setdefault(fold(value), value)
    return list(options.values()) if len(options) <= limits.MAX_OPTIONS else []


def shown(column: Column) -> list[str]:
    return [value for value in column.values if value not in words.NOTHING]


def _checkbox(column: Column) -> str | None:
    if not column.fits("checkbox"):
        return None
    values, heading = set(shown(column)), column.heading
    if values <= {"0", "1"}:
        counts = h.hints(heading, h.COUNTS | h.RATINGS) or h.ends_with(heading, h.CODES)
        both = len(values) == 2 and column.filled >= 5
        return "checkbox" if not counts and (both or h.hints(heading, h.FLAGS)) else None
    # A lone F or NO is as likely a sex, a grade or Norway.
    letters = values <= {"F", "f", "T", "t", "NO", "SI"} and len(values) == 1
    return None if letters and not h.hints(heading, h.FLAGS) else "checkbox"


def _date(column: Column) -> str | None:
    if column.fits(*dates.ORDERS):
        return "datetime" if column.timed else "date"
    if h.ends_with(column.heading, h.DATES) and column.fits("."):
        moments = list(map(dates.read_day_number, shown(column)))
        if all(moments):
            return "datetime" if any("." in value for value in column.values) else "date"
    return None


def _phone(column: Column) -> str | None:
    if not column.fits("phone"):
        return None
    values = shown(column)
    long_enough = all(sum(map(str.isdecimal, value)) >= 7 for value in values)
    dialled = all(value.startswith(("+", "(")) for value in values) and long_enough
    dialled &= column.coded or not column.fits(*numbers.MARKS)
    return "phone" if dialled or h.hints(column.heading, h.PHONES) else None


def _number(column: Column) -> str | None:
    if not column.fits(*numbers.MARKS):
        return None
    heading, units = column.heading, [unit for unit in column.units if unit]
    counts = h.hints(heading, h.COUNTS)
    is_code = h.ends_with(heading, h.CODES) and not counts and not units
    if column.coded or len(units) > 1 or is_code or h.hints(heading, h.PHONES):
        return "text"
    if column.places > 6 and not column.computed:
        return "text"
    if units == ["%"] or (not units and ("%" in heading or h.hints(heading, h.SHARES))):
        return "percent"
    if units or (h.hints(heading, h.MONEY) and not counts):
        return "currency" if column.places <= 4 or units else "number"
    if h.hints(heading, h.RATINGS) and set(shown(column)) <= set("012345"):
        return "rating"
    return "number"


def _address(column: Column) -> str | None:
    if column.fits("email"):
        return "email"
    # A bare domain would gain https://, which changes what the cell said.
    whole = all(value.lower().startswith(("http://", "https://")) for value in shown(column))
    return "url" if column.fits("url") and whole else None


def _choice(column: Column) -> str | None:
    heading = column.heading
    if column.multiline or h.ends_with(heading, h.PROSE | h.NAMES | h.CODES | h.PHONES):
        return None
    if nearly(column):
        return None
    if _is_list(column):
        return "multi_select"
    options = options_of(column, "select")
    if not options or column.longest > SHORT or len(options) < len(set(map(fold, column.values))):
        return None
    named = h.ends_with(heading, h.CHOICES) and len(options) <= MANY_OPTIONS
    repeated = 1 < len(options) <= FEW_OPTIONS and column.filled >= 3 * len(options)
    return "select" if named or repeated else None


def _is_list(column: Column) -> bool:
    """Tags turn up in any place of a list, and the parts of "Austin, TX" each in their own."""
    options = options_of(column, "multi_select")
    lists = [split_list(value) for value in column.values]
    if not options or len(options) < len(set(map(fold, column.items or []))):
        return False
    if max(map(len, options)) > SHORT or max(map(len, lists)) < 2:
        return False
    if h.ends_with(column.heading, h.LISTS):
        return True
    seen = Counter(item for items in lists for item in items)
    firsts, later = {items[0] for items in lists if items}, {i for each in lists for i in each[1:]}
    reused = sum(count > 1 for count in seen.values())
    return bool(firsts & later) and reused * 2 >= len(seen) and len(options) <= 2 * MANY_OPTIONS


def nearly(column: Column) -> str | None:
    """The type that most of its cells have, where some do not."""
    for type in ("date", "number", "email"):
        best = column.best(*READINGS[type])
        if best and 0 < column.misses[best[0]].count <= column.meaningful / 3:
            return type
    return None
