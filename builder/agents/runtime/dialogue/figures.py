"""Prices, hours, references and addresses: a model may repeat them, but never make them up."""

import re
from collections.abc import Iterable
from decimal import Decimal

from builder.agents.runtime.dialogue.wording import ISO_DATE
from builder.agents.tools.arguments import EMAIL
from builder.agents.tools.matching import NUMBER_WORDS, fold
from builder.agents.tools.moments import times_in

DIGITS = re.compile(r"\d+(?:[.,]\d+)*")
CODE = re.compile(r"\b[A-Za-z]{1,8}-?\d[\w-]{0,40}(?:[.,]\d+)*")
LINK = re.compile(r"(?:https?://|www\.)([^\s)>\]]*[\w/])")
MONEY = re.compile(r"[$£€]\s?(\d+(?:[.,]\d+)*)")
LIST_NUMBER = re.compile(r"(?m)^\s*\d{1,2}[.)]\s")
BARE_HOURS = re.compile(r"\b(\d{1,2})\s?(?:[-–]|to|until|till)\s?(\d{1,2})(?!\d)")


def unsupported(text: str, sources: Iterable[str]) -> list[str]:
    """The figures of the text that no source holds, as the text has them."""
    source = "\n".join(sources)
    text, folded = LIST_NUMBER.sub("", text), fold(source)
    missing = []
    for pattern in (EMAIL, LINK, CODE):
        missing += [one for one in pattern.findall(text) if fold(one) not in folded]
        text = pattern.sub(" ", text)
    hours = _hours(source)
    missing += [text[at.start : at.end] for at in times_in(text) if at.value not in hours]
    text = _without_times(text)
    amounts = _numbers(ISO_DATE.sub(" ", CODE.sub(" ", _without_times(source))))
    missing += [found[0] for found in MONEY.finditer(text) if _value(found[1]) not in amounts]
    numbers = _numbers(source) | {str(int(hour[:2])) for hour in hours}
    missing += [one for one in DIGITS.findall(MONEY.sub(" ", text)) if _value(one) not in numbers]
    return list(dict.fromkeys(missing))


def _hours(source: str) -> set[str]:
    """ "9 to 5" and "15h30" allow "5pm" and "3:30 pm"."""
    source = re.sub(r"\b(\d{1,2})\s?(?:h|Uhr)\s?(\d\d)?\b", _clock, source)
    bare = [int(hour) for pair in BARE_HOURS.findall(source) for hour in pair]
    bare += [int(hour) for hour in re.findall(r"(?i)\b(?:las?|às|alle|um) (\d{1,2})\b", source)]
    either_half = {f"{hour % 12 + half:02}:00" for hour in bare for half in (0, 12)}
    return {found.value for found in times_in(source)} | either_half


def _clock(found: re.Match[str]) -> str:
    return f"{int(found[1]):02}:{found[2] or '00'} "


def _without_times(text: str) -> str:
    found = list(times_in(text))
    starts, ends = [0, *(one.end for one in found)], [*(one.start for one in found), len(text)]
    return " ".join(text[start:end] for start, end in zip(starts, ends, strict=True))


def _numbers(text: str) -> set[str]:
    said = set(re.findall(r"[a-z]+", text.lower()))
    in_words = {str(number) for number, word in enumerate(NUMBER_WORDS) if word in said}
    return {_value(digits) for digits in DIGITS.findall(text)} | in_words


def _value(digits: str) -> str:
    """1,250.50 and 1.250,5 are one number."""
    whole, _, part = re.sub(r"[.,](?=\d{3}(?!\d))", "", digits).replace(",", ".").partition(".")
    return (
        f"{Decimal(f'{whole[:24]}.{part[:4] or 0}').normalize():f}" if "." not in part else digits
    )
