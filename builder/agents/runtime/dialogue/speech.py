"""Replies as a speech synthesiser should be given them."""

import re

from builder.agents.tools.moments import WEEKDAYS

DAY = r"(?:Mon|Tues?|Wed|Thu(?:rs?)?|Fri|Sat|Sun)"
CLOCK = r"\d{1,2}(?:[:.]\d\d)?\s?[ap]\.?m\b|\d{1,2}:\d\d"
REWRITES = [
    (r"\[([^\]]+)\]\([^)]*\)", r"\1"),
    (r"https?://(?:www\.)?", ""),
    (r"(?m)^\s*(?:[-*•#>]+|\d{1,2}[.)])\s+", ""),
    (r"[*`]|[\U0001f000-\U0001faff\u2600-\u27bf\ufe0f]", ""),
    (r"(?<=[\w)])[ \t]*\n+", ". "),
    (r"(?<=day)\s?[-–]\s?(?=[A-Z][a-z]+day)", " to "),
    (rf"(?i)({CLOCK})\s?[-–]\s?(?=\d)", r"\1 to "),
    (rf"(?i)(?<=\d)\s?[-–]\s?(?={CLOCK})", " to "),
    (r"\s&\s", " and "),
    (r"#(?=\d)", "number "),
    (r"\s*\(([^()]*[^\d()][^()]*)\)", r", \1"),
    (r"(?<=\w[.?!])\.(?!\S)", ""),  # A dictated value ends in a stop of its own.
    (r"\s+", " "),
]


def speakable(text: str) -> str:
    """No markup, symbols or short forms that would be read out as they are written."""
    text = re.sub(rf"\b{DAY}\b(?=\s?[-–]|\s+(?:to|and|\d))|(?<=[-–]){DAY}\b", _whole_day, text)
    for pattern, replacement in REWRITES:
        text = re.sub(pattern, replacement, text)
    return text.strip()


def _whole_day(short: re.Match[str]) -> str:
    return next(day for day in WEEKDAYS if day.startswith(short[0].lower())).capitalize()
