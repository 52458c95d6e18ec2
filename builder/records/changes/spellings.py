"""Reading text that becomes a number, a date or a tick, as an import would read it."""

from collections.abc import Callable, Sequence
from functools import partial

from babel.dates import get_date_format
from babel.numbers import get_decimal_symbol

from builder.records.imports.cells import dates, numbers, words
from builder.records.region import Region

Reader = Callable[[str], str | None]

SAMPLED = 2_000


def reader_for(type: str, texts: Sequence[str], region: Region) -> Callable[[str], str]:
    """The spelling that reads most of the column. In a tie, the organisation's own."""
    readers: list[Reader] = [str]
    if type in ("number", "currency", "percent", "rating"):
        own = get_decimal_symbol(region.locale)
        marks = sorted(numbers.MARKS, key=lambda mark: mark != own)
        readers = [partial(_number, mark=mark) for mark in marks]
    elif type in ("date", "datetime"):
        month_first = get_date_format("short", region.locale).pattern.startswith("M")
        orders = ["mdy", "dmy"] if month_first else ["dmy", "mdy"]
        readers = [partial(_moment, order=order, type=type) for order in orders]
    elif type == "checkbox":
        readers = [_tick]
    sample = sorted(texts)[:: len(texts) // SAMPLED + 1]
    best = max(readers, key=lambda read: sum(read(text) is not None for text in sample))
    return lambda text: best(text) or text


def _number(text: str, mark: str) -> str | None:
    number = numbers.read_number(text, mark)
    return None if number is None else str(number)


def _moment(text: str, order: str, type: str) -> str | None:
    moment = dates.read_moment(text, order)
    return (moment.date() if type == "date" else moment).isoformat() if moment else None


def _tick(text: str) -> str | None:
    ticked = words.read_tick(text)
    return None if ticked is None else str(ticked)
