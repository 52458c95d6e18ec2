"""What every format is read into, and ways to read JSON whose shape is not ours to promise."""

import json
from collections import Counter
from dataclasses import dataclass, field
from datetime import UTC, datetime
from typing import Any

from django.utils import timezone

from builder.records.inbox.limits import MAX_ID
from builder.records.inbox.models import Message
from builder.records.limits import MAX_NAME
from studio.errors import Invalid, Refusal
from studio.text import UNSTORABLE, shortened

Json = dict[str, Any]

YEAR_5000 = 10**11  # In seconds. A later time is one in milliseconds.


class Unsigned(Refusal):
    status = 401
    code = "bad_signature"


@dataclass
class Batch:
    # Unsaved, by a key that a redelivery repeats.
    messages: list[tuple[str, Message]] = field(default_factory=list)
    ignored: Counter[str] = field(default_factory=Counter)


def load(body: bytes) -> Any:
    try:
        return json.loads(body)
    except (ValueError, RecursionError):
        raise Invalid("The body is not valid JSON.") from None


def part(value: Any, *path: str) -> Json:
    for key in path:
        value = value.get(key) if isinstance(value, dict) else None
    return value if isinstance(value, dict) else {}


def parts(value: Any) -> list[Json]:
    return [each for each in value if isinstance(each, dict)] if isinstance(value, list) else []


def text(value: Any) -> str:
    """Always storable. Anything but a text or a number is empty."""
    if isinstance(value, bool) or not isinstance(value, str | int | float):
        return ""
    return UNSTORABLE.sub("\ufffd", str(value)).strip()


def line(value: Any, limit: int = MAX_NAME) -> str:
    return shortened(" ".join(text(value).split()), limit)


def identifier(value: Any) -> str:
    """Empty if it is unfit: a shortened or rounded id could be someone else's."""
    id = "" if isinstance(value, float) else text(value)
    return id if len(id) <= MAX_ID and id.isprintable() and "\ufffd" not in id else ""


def moment(value: Any) -> datetime:
    """From seconds or milliseconds. Never in the future, where it would stay the newest."""
    now = timezone.now()
    try:
        number = float(text(value))
        seconds = number / 1000 if number > YEAR_5000 else number
        return min(now, datetime.fromtimestamp(seconds, UTC)) if seconds > 0 else now
    except (ValueError, OverflowError, OSError):
        return now


def described(kind: str, *details: Any) -> str:
    """Such as "[Photo] The leak"."""
    return f"[{kind}] {', '.join(filter(None, map(text, details)))}".strip()
