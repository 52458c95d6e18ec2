"""Dates and times as people write them, found in a sentence."""

import re
from collections.abc import Iterator
from datetime import date, time, timedelta
from typing import NamedTuple

from dateutil import parser
from dateutil.relativedelta import relativedelta

from builder.agents.tools.matching import NUMBER_WORDS

WEEKDAYS = ("monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday")
NEAR_DAYS = {"yesterday": -1, "today": 0, "tonight": 0, "tomorrow": 1, "day after tomorrow": 2}
MONTH = (
    r"(?:jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?"
    r"|sep(?:t(?:ember)?)?|oct(?:ober)?|nov(?:ember)?|dec(?:ember)?)"
)
DAY = r"\d{1,2}(?:st|nd|rd|th)?"
WEEKDAY = "|".join(WEEKDAYS)
DATE = re.compile(
    rf"""(?<![\w-])(?:
      (?P<iso>\d{{4}}-\d\d-\d\d)
    | (?:(?:{WEEKDAY}),?\s(?:the\s)?)?
      (?P<written>(?:{DAY}\s(?:of\s)?{MONTH}|{MONTH}\s(?:the\s)?{DAY})(?:,?\s\d{{4}})?
        | \d{{1,2}}/\d{{1,2}}(?:/\d{{2,4}})? | \d{{1,2}}[.-]\d{{1,2}}[.-]\d{{4}})
    | (?P<near>day\safter\stomorrow|yesterday|today|tonight|tomorrow)
    | in\s(?P<count>\d{{1,3}}|a)\s(?P<unit>day|week)s?
    | (?P<last>last\s)?(?P<weekday>{WEEKDAY})
    )(?![\w:])""",
    re.IGNORECASE | re.VERBOSE,
)
HOURS = NUMBER_WORDS[1:13]
MINUTES_OFF = {"half": 30, "half past": 30, "quarter past": 15, "quarter to": -15}
HOUR = "|".join(HOURS)
TIME = re.compile(
    rf"""(?<![\w:.$£€])(?:
      (?P<hour>\d{{1,2}})(?:[:.](?P<minute>\d\d))?\s?(?P<half>[ap])\.?m\b\.?
    | (?P<clock>\d{{1,2}}):(?P<past>\d\d)(?::\d\d)?(?!\d)
    | (?P<off>half(?:\spast)?|quarter\s(?:past|to))\s(?P<of>\d{{1,2}}|{HOUR})\b
    | (?P<noon>noon|midday)\b
    | (?:(?<=\bat\s)|(?=\d+\so'?clock))(?P<bare>\d{{1,2}})(?:\so'?clock)?(?=[,.?!]?(?:\s|$))
    )""",
    re.IGNORECASE | re.VERBOSE,
)
EARLIEST_HOUR = 8  # "At 3", said to a business, is in the afternoon.


class Found(NamedTuple):
    value: str
    start: int
    end: int


def dates_in(text: str, today: date, *, day_first: bool = False) -> Iterator[Found]:
    """In ISO 8601. A date without a year, or a weekday, is the next such day."""
    for found in DATE.finditer(text):
        try:
            yield Found(_date(found, today, day_first).isoformat(), *found.span())
        except (ValueError, OverflowError):
            continue


def times_in(text: str) -> Iterator[Found]:
    """On the 24-hour clock."""
    for found in TIME.finditer(text):
        try:
            yield Found(_time(found).strftime("%H:%M"), *found.span())
        except ValueError:
            continue


def _date(found: re.Match[str], today: date, day_first: bool) -> date:
    if found["iso"]:
        return date.fromisoformat(found["iso"])
    if found["near"]:
        return today + timedelta(days=NEAR_DAYS[" ".join(found["near"].lower().split())])
    if found["count"]:
        count = int(found["count"]) if found["count"].isdigit() else 1
        return today + timedelta(days=count * (7 if found["unit"].lower() == "week" else 1))
    if found["weekday"]:
        ahead = (WEEKDAYS.index(found["weekday"].lower()) - today.weekday()) % 7
        return today + timedelta(days=ahead - 7 if found["last"] else ahead or 7)
    written = re.sub(r"(?i)\bthe\s", "", found["written"])
    if re.search(r"\d{4}|/.+/", written):
        return parser.parse(written, dayfirst=day_first).date()
    separator = "/" if "/" in written else " "
    day = parser.parse(f"{written}{separator}{today.year}", dayfirst=day_first).date()
    return day if day >= today else day + relativedelta(years=1)


def _time(found: re.Match[str]) -> time:
    if found["noon"]:
        return time(12)
    if found["off"]:
        hour = int(found["of"]) if found["of"].isdigit() else HOURS.index(found["of"].lower()) + 1
        minutes = (hour + 12 * (hour < EARLIEST_HOUR)) * 60
        return time(*divmod(minutes + MINUTES_OFF[" ".join(found["off"].lower().split())], 60))
    if found["half"]:
        if int(found["hour"]) > 12:
            return time(int(found["hour"]), int(found["minute"] or 0))
        hour = int(found["hour"]) % 12 + (12 if found["half"].lower() == "p" else 0)
        return time(hour, int(found["minute"] or 0))
    written = found["clock"] or found["bare"]
    afternoon = int(written) < EARLIEST_HOUR and not written.startswith("0")
    return time(int(written) + 12 * afternoon, int(found["past"] or 0))
