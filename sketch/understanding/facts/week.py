"""Days of the week: which ones some words mean, and words for a set of them."""

from itertools import groupby

from sketch.understanding.values import DAY
from sketch.understanding.words import pattern

NAMES = ("Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday")
WEEK = frozenset(range(7))

THROUGH = r"(?: ?[-–] ?| (?:to|through(?: to)?|thru|till?|until) )"
_ALL = r"every ?day(?: of the week)?|daily|(?:seven|7) days(?: a week)?|all week"
_SPAN = rf"""(?:{DAY}(?:{THROUGH}{DAY})?(?: (?:morning|afternoon|evening|night)s?)?
    |\b(?:week ?days?|week ?ends?|during the week|{_ALL})\b
    |\b(?:bank|public) holidays?\b)"""
DAYS = rf"{_SPAN}(?:(?:,? and |,? or |, | ?[&/] ?| )(?:on |at )?(?:the )?{_SPAN})*"


def days_in(words: str) -> frozenset[int]:
    days: set[int] = set()
    for span in pattern(_SPAN).findall(words.casefold().title()):
        if ends := [_number(day) for day in pattern(DAY).findall(span)]:
            days |= {(ends[0] + step) % 7 for step in range((ends[-1] - ends[0]) % 7 + 1)}
        elif pattern(_ALL).fullmatch(span):
            days |= WEEK
        elif "holiday" not in span.casefold():
            days |= {5, 6} if "end" in span.casefold() else set(range(5))
    return frozenset(days)


def in_words(days: frozenset[int]) -> str:
    """Such as "Monday to Wednesday, Friday"."""
    spans = []
    for _, pairs in groupby(enumerate(sorted(days)), key=lambda pair: pair[1] - pair[0]):
        run = [NAMES[day] for _, day in pairs]
        spans += [f"{run[0]} to {run[-1]}"] if len(run) > 2 else run
    return " and ".join(spans) if len(spans) == 2 else ", ".join(spans)


def _number(day: str) -> int:
    return next(n for n, name in enumerate(NAMES) if name[:3].casefold() == day[:3].casefold())
