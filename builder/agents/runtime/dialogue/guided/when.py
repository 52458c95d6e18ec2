"""Days and hours as they are spoken, beyond the forms that a tool's argument may take."""

import re
from collections.abc import Iterator
from contextlib import suppress
from datetime import date, timedelta

from dateutil.relativedelta import relativedelta

from builder.agents.runtime.dialogue.exchange import Setting
from builder.agents.runtime.dialogue.guided.clauses import blanked
from builder.agents.tools.matching import NUMBER_WORDS
from builder.agents.tools.moments import MONTH, WEEKDAY, WEEKDAYS, Found, dates_in, times_in

ORDINALS = (
    *("first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth"),
    *("tenth", "eleventh", "twelfth", "thirteenth", "fourteenth", "fifteenth", "sixteenth"),
    *("seventeenth", "eighteenth", "nineteenth", "twentieth"),
)
NTH = {word: number for number, word in enumerate(ORDINALS, 1)}
NTH |= {f"twenty {word}": 20 + number for number, word in enumerate(ORDINALS[:9], 1)}
NTH |= {"thirtieth": 30, "thirty first": 31}
ORDINAL = "|".join(word.replace(" ", "[ -]") for word in NTH)
SPOKEN_DAY = re.compile(
    rf"""\b(?:
      (?:(?:{WEEKDAY}),?\s)?(?:the\s)?
      (?P<written>(?:{ORDINAL})\sof\s{MONTH}|{MONTH}\s(?:the\s)?(?:{ORDINAL}))
    | (?:(?:{WEEKDAY}),?\s(?:the\s)?|the\s)(?P<nth>\d\d?)(?:st|nd|rd|th)
      (?!\s(?:of\s)?{MONTH}\b|\s(?:one|time|floor|item|order|birthday|anniversary))
    | a\sweek\s(?:on|from)\s(?P<week_on>{WEEKDAY}|today|tomorrow)
    | (?P<weekday>{WEEKDAY})\s(?:of\s)?next\sweek | next\sweek,?\s(?:on\s)?(?P<then>{WEEKDAY})
    | in\s(?P<count>{"|".join(NUMBER_WORDS[1:])})\s(?P<unit>day|week)s?
    | (?P<short>tues?|weds|thu(?:rs?)?|fri|(?:(?<=on\s)|(?<=this\s)|(?<=next\s))(?:mon|wed|sat|sun))
      (?!,?\s(?:the\s)?\d\d?(?:st|nd|rd|th|\s{MONTH})|,?\s{MONTH}\b)
    | (?P<tomorrow>tmrw?|tomoz|tommorr?ow|tomorow) | this\s(?:morning|afternoon|evening)
    )\b""",
    re.IGNORECASE | re.VERBOSE,
)
BARE_HOUR = re.compile(
    rf"(?:[a-z'’]+,? ){{0,3}}(?<!for )(\d{{1,2}}|{'|'.join(NUMBER_WORDS[1:13])})"
    r"(?:-?ish|,? please| o['’]?clock)?[.?!]?",
    re.IGNORECASE,
)
HOUR_IN_WORDS = re.compile(
    rf"\b({'|'.join(NUMBER_WORDS[1:13])})(?: (thirty|fifteen))?(?: ?([ap])\.?m\b| o['’]?clock)?",
    re.IGNORECASE,
)
AFTER_AN_HOUR = re.compile(r"[,.?!]|$| (?:on|then|please|tomorrow|today|instead)\b", re.IGNORECASE)
MORNING = re.compile(r"\d\s?a\.?m\b|\bmorning\b|\b0\d:\d\d", re.IGNORECASE)
EVENING = re.compile(r"\b(?:tonight|(?:this|the|day|tomorrow) (?:evening|night))\b", re.IGNORECASE)
ROUGHLY = re.compile(
    r"(?:\b(?:around|about|say)\s(\d\d?)(?:-?ish)?|(?<![\w:.])(\d\d?)-?ish)"
    r"(?=[,.?!]|$| (?:on|for|instead|please|then)\b)",
    re.IGNORECASE,
)


def days_in(setting: Setting, text: str) -> list[Found]:
    found = []
    for spoken in SPOKEN_DAY.finditer(text):
        with suppress(ValueError, StopIteration):
            found.append(Found(_day(spoken, setting.today).isoformat(), *spoken.span()))
            text = blanked(text, *spoken.span())
    found += dates_in(text, setting.today, day_first=setting.day_first)
    return sorted(found, key=lambda one: one.start)


def hours_in(setting: Setting, text: str, *, asked: bool) -> list[Found]:
    return [_in_opening_hours(setting, text, one) for one in _times(text, asked)]


def _day(found: re.Match[str], today: date) -> date:
    def plainly(words: str) -> date:
        return date.fromisoformat(next(dates_in(words, today)).value)

    if written := (found["written"] or "").lower().replace("-", " "):
        return plainly(re.sub(rf"\b(?:{ORDINAL})\b", lambda nth: str(NTH[nth[0]]), written))
    if found["nth"]:
        day = int(found["nth"])
        return (today + relativedelta(months=int(day < today.day))).replace(day=day)
    if found["week_on"]:
        return plainly(found["week_on"]) + timedelta(weeks=1)
    if weekday := found["weekday"] or found["then"]:
        return today + timedelta(days=7 - today.weekday() + WEEKDAYS.index(weekday.lower()))
    if found["count"]:
        return plainly(f"in {NUMBER_WORDS.index(found['count'].lower())} {found['unit']}")
    if found["short"]:
        return plainly(next(day for day in WEEKDAYS if day[:3] == found["short"][:3].lower()))
    return today + timedelta(days=int(bool(found["tomorrow"])))


def _times(text: str, asked: bool) -> list[Found]:
    found = list(times_in(text)) or list(_hours_in_words(text))
    for rough in [] if found else ROUGHLY.finditer(text):
        if int(hour := rough[1] or rough[2]) <= 12:
            found += [Found(one.value, *rough.span()) for one in times_in(f"at {hour}")]
    if found or not (asked and (bare := BARE_HOUR.fullmatch(text))):
        return found
    hour = str(NUMBER_WORDS.index(bare[1].lower())) if bare[1].isalpha() else bare[1]
    return [Found(one.value, 0, len(text)) for one in times_in(f"at {hour}")]


def _hours_in_words(text: str) -> Iterator[Found]:
    """As speech is written down: "two o'clock", "ten thirty", "at four"."""
    for found in HOUR_IN_WORDS.finditer(text):
        at = re.search(r"(?i)\bat $", text[: found.start()])
        if found[0] != found[1] or (at and AFTER_AN_HOUR.match(text, found.end())):
            minutes = {"thirty": "30", "fifteen": "15"}.get((found[2] or "").lower(), "00")
            half = f"{found[3]}m" if found[3] else ""
            clock = f"{NUMBER_WORDS.index(found[1].lower())}:{minutes}{half}"
            yield from (Found(one.value, *found.span()) for one in times_in(clock))


def _in_opening_hours(setting: Setting, text: str, found: Found) -> Found:
    """ "At 8" is in the evening, at a place that is open then and not in the morning."""
    hours = sorted(one.value for fact in setting.config.facts for one in times_in(fact))
    later = f"{int(found.value[:2]) + 12}{found.value[2:]}"
    if found.value >= "12" or MORNING.search(text):
        return found
    fits = bool(hours) and found.value < hours[0] <= later <= hours[-1]
    return found._replace(value=later) if fits or EVENING.search(text) else found
