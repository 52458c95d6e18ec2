"""Trying every reading on every cell of a column, a batch at a time."""

import re
from collections import Counter
from collections.abc import Callable
from datetime import datetime, time
from decimal import Decimal
from functools import partial
from itertools import combinations
from typing import Any

from builder.records.imports.cells import dates, numbers, words
from builder.records.imports.escaping import split_list
from builder.records.imports.sheets import MAX_VALUES, Column, Misses
from builder.records.limits import MAX_NAME, MAX_OPTIONS

Reader = Callable[[str], Any]

READERS: dict[str, Reader] = {
    **{mark: partial(numbers.read_number, mark=mark) for mark in numbers.MARKS},
    **{order: partial(dates.read_moment, order=order) for order in dates.ORDERS},
    "checkbox": words.read_tick,
    **words.ADDRESSES,
}
TRIAL = 100  # A reading that fails on this many different cells at the start is given up.
KEPT_LENGTH = 300
# Leading zeros, a phone number, or a code such as 12E45.
CODED = re.compile(r"^(0[0-9]|\+[0-9 ]{7,}$|[0-9]+[eE][0-9]+$)", re.MULTILINE)
NOT_PLAIN = re.compile(r"[^0-9.,\n+-]")
FINE = re.compile(r"[.,][0-9]{5}")
LARGEST = 10**12


def new_column(heading: str) -> Column:
    return Column(heading=heading, misses={name: Misses() for name in READERS})


def survey(column: Column, cells: list[str]) -> None:
    counts = Counter(cells)
    filled = len(cells) - counts.pop("", 0)
    if not counts:
        return
    column.filled += filled
    column.repeats |= len(counts) < filled or any(value in counts for value in column.values)
    column.longest = max(column.longest, max(map(len, counts)))
    column.multiline |= "\n" in "".join(counts)
    _note_values(column, list(counts))
    for word in words.NOTHING.intersection(counts):
        column.nothings += counts.pop(word)
    distinct = list(counts)
    read = _read(column, distinct, counts)
    _note_disagreements(column, distinct, read)
    if marks := [mark for mark in column.best(*numbers.MARKS) if mark in read]:
        _note_numbers(column, distinct, read[marks[0]])
    for order in column.best(*dates.ORDERS):
        column.timed = column.timed or any(map(_is_timed, read.get(order, [])))


def _note_values(column: Column, distinct: list[str]) -> None:
    if not column.has_more:
        known = dict.fromkeys(column.values + [value[:KEPT_LENGTH] for value in distinct])
        column.values, column.has_more = list(known)[:MAX_VALUES], len(known) > MAX_VALUES
    if column.items is not None:
        items = dict.fromkeys(column.items)
        for cell in distinct:
            items |= dict.fromkeys(split_list(cell))
            if len(items) > MAX_OPTIONS:
                break
        fit = len(items) <= MAX_OPTIONS and all(len(item) <= MAX_NAME for item in items)
        column.items = list(items) if fit else None


def _read(column: Column, distinct: list[str], counts: Counter[str]) -> dict[str, list[Any]]:
    read: dict[str, list[Any]] = {}
    joined = "".join(distinct)
    # Where no cell leaves room for a difference, one reading stands for its siblings.
    same = {} if "." in joined or "," in joined else {",": "."}
    if distinct and all(map(dates.ISO.fullmatch, distinct)):
        same |= {"mdy": "dmy", "ymd": "dmy"}
    for name in list(column.misses):
        values = distinct if words.are_plain(name, distinct) else read.get(same.get(name, ""))
        values = values or _try(READERS[name], distinct)
        if values is not None:
            read[name] = values
            _note_misses(column.misses[name], distinct, values, counts)
        if values is None or column.misses[name].count > max(1_000, column.filled / 2):
            del column.misses[name]
    return read


def _try(reader: Reader, distinct: list[str]) -> list[Any] | None:
    values = list(map(reader, distinct[:TRIAL]))
    if len(distinct) > TRIAL and all(value is None for value in values):
        return None
    return values + list(map(reader, distinct[TRIAL:]))


def _note_misses(
    misses: Misses, distinct: list[str], values: list[Any], counts: Counter[str]
) -> None:
    if values is distinct:
        return
    if missed := [cell for cell, value in zip(distinct, values, strict=True) if value is None]:
        misses.count += sum(counts[cell] for cell in missed)
        misses.example = misses.example or missed[0][:KEPT_LENGTH]


def _note_disagreements(column: Column, distinct: list[str], read: dict[str, list[Any]]) -> None:
    for one, other in (*combinations(numbers.MARKS, 2), *combinations(dates.ORDERS, 2)):
        pair = f"{one} {other}"
        if one in read and other in read and pair not in column.torn and read[one] != read[other]:
            triples = zip(distinct, read[one], read[other], strict=True)
            column.torn[pair] = next(cell for cell, a, b in triples if a != b)


def _note_numbers(column: Column, distinct: list[str], values: list[Decimal | None]) -> None:
    found = {cell: value for cell, value in zip(distinct, values, strict=True) if value is not None}
    if not found:
        return
    joined = "\n".join(found)
    if not column.coded:
        column.coded = bool(CODED.search(joined)) or max(map(abs, found.values())) >= LARGEST
    units = set(map(numbers.unit_of, found)) if NOT_PLAIN.search(joined) else {""}
    column.units = sorted(units.union(column.units))
    if FINE.search(joined) or "e" in joined.lower():
        for value in found.values():
            _, digits, exponent = numbers.without_noise(value).as_tuple()
            column.places = max(column.places, -int(exponent))
            column.computed |= len(digits) >= 12 and int(exponent) <= -9


def _is_timed(moment: datetime | None) -> bool:
    return moment is not None and moment.time() != time()
