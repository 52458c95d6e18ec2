"""When a background agent runs, from words such as "every weekday at 7:30am"."""

import re

from builder.agents.tools.moments import times_in

DAYS = ["sunday", "monday", "tuesday", "wednesday", "thursday", "friday", "saturday"]
HOURS = {"morning": 8, "afternoon": 14, "evening": 18, "night": 23, "end of": 17}
USUAL_HOUR = 9
PERIOD = (
    r"(?:week ?day|working day|business day|weekend|day|week|month|morning|afternoon|evening|"
    rf"night|{'|'.join(DAYS)})"
)
RECURRING = re.compile(
    rf"\b(?:every|each|once an?|of the) (?:\w+ )??{PERIOD}\b|\b(?:daily|nightly|weekly|monthly)\b"
    rf"|(?:^|\bruns? (?:it )?)(?:on )?(?:{'|'.join(DAYS)}|weekday)s\b"
)
OFTEN = re.compile(r"\b(?:every|each|once an?) (?:(\d{1,2}) )?(minute|hour)s?\b|\bhourly\b")


def schedule_in(text: str) -> str:
    """In cron's notation, or nothing if the text names no schedule."""
    text = text.lower()
    if often := OFTEN.search(text):
        count = max(int(often[1] or 1), 1)
        if often[2] == "minute":
            return f"*/{min(count, 59)} * * * *"
        return f"0 {'*' if count == 1 else f'*/{min(count, 23)}'} * * *"
    if not (recurring := RECURRING.search(text)):
        return ""
    near = text[max(recurring.start() - 30, 0) : recurring.end() + 40]
    usual = next((hour for part, hour in HOURS.items() if part in near), USUAL_HOUR)
    hour, minute = next((found.value for found in times_in(near)), f"{usual}:0").split(":")[:2]
    return f"{int(minute)} {int(hour)} {_days(near, recurring[0])}"


def _days(near: str, period: str) -> str:
    if "month" in period:
        day = re.search(r"\b([12]?\d)(?:st|nd|rd|th)\b", near)
        return f"{max(int(day[1]), 1) if day else 'L' if 'last day' in near else 1} * *"
    if re.search(r"week ?day|working day|business day|monday (to|through) friday", near):
        return "* * 1-5"
    if named := [str(number) for number, day in enumerate(DAYS) if day in near]:
        return f"* * {','.join(named)}"
    return "* * 0,6" if "weekend" in period else "* * 1" if "week" in period else "* * *"
