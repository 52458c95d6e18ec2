"""From a cell to the value that is stored, for each type of field.

A converter is given no empty cell. It gives None for one that means nothing, or raises `Invalid`.
"""

import re
from collections.abc import Callable, Mapping
from datetime import UTC, datetime, tzinfo
from decimal import Decimal
from functools import partial
from typing import Any
from zoneinfo import ZoneInfo

from builder.records.fields.base import not_a
from builder.records.fields.numbers import Number
from builder.records.fields.times import IN_YEARS, YEARS
from builder.records.imports.cells import dates, numbers, words
from builder.records.imports.escaping import split_list
from builder.records.imports.planning import spellings
from builder.records.imports.planning.bindings import Bound
from builder.records.imports.planning.questions import FRACTIONS, MARK_NAMES
from builder.records.imports.planning.types import NUMERIC
from builder.records.names import fold
from builder.records.region import Region
from builder.records.schema import Field

Converter = Callable[[str], Any]


def converter(bound: Bound, field: Field, answers: Mapping[str, str], region: Region) -> Converter:
    sheet, column = bound.sheet, bound.column
    if field.type in NUMERIC:
        marks = {name: mark for mark, name in MARK_NAMES.items()}
        mark = marks.get(answers.get(bound.question_id("number"), ""))
        mark = mark or spellings.decimal_marks(sheet, column, region)[0]
        fractions = answers.get(bound.question_id("percent")) == FRACTIONS
        return _skipping_nothing(_numbers(field, mark, fractions, region))
    if field.type in ("date", "datetime"):
        order = answers.get(bound.question_id("date"))
        order = order or spellings.date_orders(sheet, column, region)[0]
        zone = ZoneInfo(sheet.time_zone or region.time_zone)
        read = partial(_day, order) if field.type == "date" else partial(_moment, order, zone)
        return _skipping_nothing(read)
    if field.type == "checkbox":
        return _skipping_nothing(_tick)
    if field.type in words.ADDRESSES:
        check = words.ADDRESSES[field.type]
        return _skipping_nothing(lambda cell: check(cell) or field.parse(cell, region))
    if field.kind.has_options:
        return _choices(field, region)
    return partial(field.parse, region=region)


def stored_moment(moment: datetime) -> str:
    """As both databases take it. Their connections are in UTC."""
    return (moment.astimezone(UTC) if moment.tzinfo else moment).replace(tzinfo=None).isoformat(" ")


def _skipping_nothing(convert: Converter) -> Converter:
    return lambda cell: None if cell in words.NOTHING else convert(cell)


def _numbers(field: Field, mark: str, fractions: bool, region: Region) -> Converter:
    kind, is_percent = field.kind, field.type == "percent"

    def read(cell: str) -> Decimal:
        number = numbers.read_number(cell, mark)
        if number is None or ("%" in cell and not is_percent):
            raise not_a(cell, "a number")
        return number * 100 if fractions and "%" not in cell else number

    if not isinstance(kind, Number):
        return lambda cell: field.parse(read(cell), region)
    simple = re.compile(rf"(-?[0-9]{{1,12}})(?:\{mark}([0-9]{{1,{kind.places}}}))?").fullmatch

    def scaled(cell: str) -> int:
        if not fractions and (parts := simple(cell)):
            return int(parts[1] + (parts[2] or "").ljust(kind.places, "0"))
        return kind.to_db(kind.fit(read(cell)))

    return scaled


def _read_moment(cell: str, order: str) -> datetime:
    moment = dates.read_moment(cell, order) or dates.read_day_number(cell)
    if moment is None:
        raise not_a(cell, "a date")
    return moment


def _day(order: str, cell: str) -> str:
    return _read_moment(cell, order).date().isoformat()


def _moment(order: str, zone: tzinfo, cell: str) -> str:
    moment = _read_moment(cell, order)
    moment = moment.replace(tzinfo=moment.tzinfo or zone).astimezone(UTC)
    if moment.year not in YEARS:
        raise not_a(cell, IN_YEARS)
    return stored_moment(moment)


def _tick(cell: str) -> bool:
    ticked = words.read_tick(cell)
    if ticked is None:
        raise not_a(cell, "yes or no")
    return ticked


def _choices(field: Field, region: Region) -> Converter:
    known = set(map(fold, field.options))

    def convert(cell: str) -> Any:
        if cell in words.NOTHING and fold(cell) not in known:
            return None
        if field.type == "select":
            return field.parse(cell, region)
        items = split_list(cell)
        whole = fold(cell) in known and not known.issuperset(map(fold, items))
        return field.to_db(field.parse([cell] if whole else items, region))

    return convert
