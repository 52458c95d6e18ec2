"""The days that a date filter means, such as "this_month" or "today-7"."""

import re
from datetime import date, datetime, time, timedelta

from babel import Locale
from dateutil.relativedelta import relativedelta

from builder.records.fields import FIELD_TYPES
from builder.records.region import Region
from builder.records.schema import Field
from studio.errors import Invalid
from studio.text import quoted

Span = tuple[date, date]  # The first day, and the day after the last.

DAY = timedelta(1)
RELATIVE = re.compile(r"today([+-]\d{1,5})?")
ROLLING = re.compile(r"(last|next)_(\d{1,4})_days")
CALENDAR = re.compile(r"(last|this|next)_(week|month|quarter|year)")
MONTHS_IN = {"month": 1, "quarter": 3, "year": 12}

# Those that the filter panel offers.
PERIODS = (
    *("today", "tomorrow", "yesterday", "the_past", "the_future"),
    *("this_week", "next_week", "last_week", "this_month", "next_month", "last_month"),
    *("this_quarter", "this_year", "last_year"),
    *("next_7_days", "next_30_days", "last_7_days", "last_30_days"),
)


def period(name: str, region: Region) -> Span:
    """A rolling period includes today."""
    today = region.today()
    named = {
        "today": (today, today + DAY),
        "tomorrow": (today + DAY, today + 2 * DAY),
        "yesterday": (today - DAY, today),
        "the_past": (date(999, 1, 1), today),
        "the_future": (today + DAY, date(9002, 1, 1)),
    }
    if name in named:
        return named[name]
    if rolling := ROLLING.fullmatch(name):
        days = int(rolling[2]) * DAY
        return (today, today + days) if rolling[1] == "next" else (today + DAY - days, today + DAY)
    if not (whole := CALENDAR.fullmatch(name)):
        raise Invalid(f"{quoted(name)} is not a period, such as this_month or last_30_days.")
    if whole[2] == "week":
        start, length = week_start(today, region), relativedelta(weeks=1)
    else:
        months = MONTHS_IN[whole[2]]
        start = date(today.year, today.month - (today.month - 1) % months, 1)
        length = relativedelta(months=months)
    start += length * {"last": -1, "this": 0, "next": 1}[whole[1]]
    return start, start + length


def week_start(day: date, region: Region) -> date:
    return day - (day.weekday() - Locale.parse(region.locale).first_week_day) % 7 * DAY


def bounds(text: str, field: Field, region: Region) -> Span:
    """The field's first value that this text covers, and the first after it."""
    if relative := RELATIVE.fullmatch("".join(text.lower().split())):
        day = region.today() + int(relative[1] or 0) * DAY
    elif field.kind.key == "datetime" and len(text.strip()) > len("2026-03-14"):
        moment = field.parse(text, region)
        return moment, moment + timedelta(microseconds=1)
    else:
        day = FIELD_TYPES["date"].parse(text, field, region)
    return as_values((day, day + DAY), field, region)


def as_values(days: Span, field: Field, region: Region) -> Span:
    if field.kind.key == "date":
        return days
    first, after = (datetime.combine(day, time(), region.zone) for day in days)
    return first, after
