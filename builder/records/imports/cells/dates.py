"""Dates and times in any usual spelling.

dateutil is not used: it fills in missing parts, and swaps day and month to make a value fit.
"""

import re
from datetime import UTC, date, datetime, time, timedelta, timezone
from functools import cache

from babel.dates import get_day_names, get_month_names

from builder.records.fields.times import YEARS
from builder.records.names import search_key

ORDERS = ("dmy", "mdy", "ymd")
LANGUAGES = ("en", "es", "fr", "de", "pt", "it", "nl", "sv", "da", "tr", "pl", "ru", "id", "ar")
ISO = re.compile(r"\d{4}-\d\d-\d\d([T ]\d\d:\d\d(:\d\d(\.\d+)?)?(Z|[+-]\d\d(:?\d\d)?)?)?", re.ASCII)
CLOCK = re.compile(
    r"(?:,?\s+(?:at |um |à )?|T)(?P<hour>\d\d?)(?::(?P<minute>\d\d)(?::(?P<second>\d\d)"
    r"(?P<fraction>\.\d{1,9})?)?|(?=\s?[ap]\.?m))\s?(?:(?P<half>[ap])\.?m\.?)?"
    r"\s*(?P<zone>[a-z]{1,4})?\s?(?P<offset>[+-]\d\d?(?::?\d\d)?)?(?: \(.*\))?$",
    re.IGNORECASE,
)
FIGURES = re.compile(r"(\d{1,4})([/.\-年]) ?(\d\d?)(?:\2|月) ?(\d{1,4})[.日]?")
WORD = re.compile(r"(\d+)(?:st|nd|rd|th|er|º)?|([^\W\d_]+)")
FILLERS = {"of", "de", "del", "the", "г"}
# Only abbreviations with one usual meaning.
ZONES = {"z": 0, "utc": 0, "gmt": 0, "cet": 1, "cest": 2, "est": -5, "edt": -4, "cdt": -5}
ZONES |= {"mst": -7, "mdt": -6, "pst": -8, "pdt": -7, "jst": 9, "aest": 10, "aedt": 11}
SERIAL = re.compile(r"[1-7]\d{4}(\.\d{1,12})?")
DAY_ZERO = datetime.fromisoformat("1899-12-30")
YEARS_AHEAD = 20  # A year of two digits is at most this far in the future.


def read_moment(cell: str, order: str) -> datetime | None:
    """A date is its midnight. `order` settles only what the spelling leaves open."""
    try:
        moment = datetime.fromisoformat(cell) if ISO.fullmatch(cell) else _spelled(cell, order)
    except ValueError:
        return None
    return moment if moment and moment.year in YEARS else None


def read_day_number(cell: str) -> datetime | None:
    """20240131, or a spreadsheet's count of days. For columns that are known to hold dates."""
    if SERIAL.fullmatch(cell):
        return DAY_ZERO + timedelta(seconds=round(float(cell) * 86_400))
    if len(cell) == 8 and cell.isdecimal():
        return read_moment(f"{cell[:4]}-{cell[4:6]}-{cell[6:]}", "ymd")
    return None


def _spelled(cell: str, order: str) -> datetime | None:
    if len(cell) > 80:
        return None
    clock = CLOCK.search(cell)
    text = cell[: clock.start()] if clock else cell
    day = _in_figures(found, order) if (found := FIGURES.fullmatch(text)) else _in_words(text)
    return _at(day, clock) if day and clock else day


def _in_figures(found: re.Match[str], order: str) -> datetime | None:
    first, mark, second, third = found.groups()
    if len(first) == 4:
        order = "ymd"
    elif len(third) == 4:
        order = order.replace("ymd", "dmy")
    elif mark == "." and len(first + second + third) < 6:  # A version, such as 1.2.10.
        return None
    parts = dict(zip(order, (first, second, third), strict=True))
    return _day(parts["y"], int(parts["m"]), parts["d"])


def _in_words(text: str) -> datetime | None:
    parts = WORD.findall(search_key(text))
    figures = [figure for figure, _ in parts if figure]
    words = [word for _, word in parts if word and word not in FILLERS]
    if len(figures) != 2 or not words:
        return None
    months, weekdays = _names()
    if words[-1] not in months or not weekdays.issuperset(words[:-1]):
        return None
    day, year = figures[::-1] if len(figures[0]) == 4 else figures
    return _day(year, months[words[-1]], day)


def _day(year: str, month: int, day: str) -> datetime | None:
    if len(year) not in (2, 4) or len(day) > 2:
        return None
    number = int(year)
    if len(year) == 2:
        number += 2000 if 2000 + number <= datetime.now(UTC).year + YEARS_AHEAD else 1900
    return datetime.combine(date(number, month, int(day)), time())


def _at(day: datetime, clock: re.Match[str]) -> datetime | None:
    hour, name = int(clock["hour"]), (clock["zone"] or "").lower()
    if (clock["half"] and hour > 12) or (name and name not in ZONES):
        return None
    if clock["half"]:
        hour = hour % 12 + 12 * (clock["half"].lower() == "p")
    zone = timezone(timedelta(hours=ZONES[name])) if name else None
    if offset := clock["offset"]:
        digits = offset[1:].replace(":", "")
        hours, minutes = (digits, "0") if len(digits) < 3 else (digits[:-2], digits[-2:])
        shift = timedelta(hours=int(hours), minutes=int(minutes))
        zone = timezone(-shift if offset[0] == "-" else shift) if shift else UTC
    micro = int((clock["fraction"] or ".")[1:7].ljust(6, "0"))
    minute, second = int(clock["minute"] or 0), int(clock["second"] or 0)
    return day.replace(hour=hour, minute=minute, second=second, microsecond=micro, tzinfo=zone)


@cache
def _names() -> tuple[dict[str, int], set[str]]:
    """Months and weekdays. Where languages disagree, the earlier one wins."""
    months, weekdays = {"sept": 9, "mrz": 3}, {"tues", "thur", "thurs"}
    for language in LANGUAGES:
        for width in ("wide", "abbreviated"):
            for number, name in get_month_names(width, locale=language).items():
                months.setdefault(search_key(name).rstrip("."), number)
            for name in get_day_names(width, locale=language).values():
                weekdays.update(re.findall(r"\w+", search_key(name)))
    return months, weekdays
