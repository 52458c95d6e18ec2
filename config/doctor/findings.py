"""What a check has to say."""

from collections.abc import Callable, Sequence
from typing import Literal, NamedTuple

MAX_DETAILS = 20


class Finding(NamedTuple):
    state: Literal["ok", "note", "FAULT"]
    text: str
    details: Sequence[str] = ()


Check = Callable[[], Finding]


def ok(text: str) -> Finding:
    return Finding("ok", text)


def note(text: str) -> Finding:
    """Worth knowing, and may well be meant."""
    return Finding("note", text)


def fault(text: str, details: Sequence[str] = ()) -> Finding:
    """The text ends with what to do."""
    more = [f"And {len(details) - MAX_DETAILS:,} more."] if len(details) > MAX_DETAILS else []
    return Finding("FAULT", text, [*details[:MAX_DETAILS], *more])
