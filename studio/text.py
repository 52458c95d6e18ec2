"""Checking people's text before it is stored, and wording what is said back to them."""

import re
from collections.abc import Iterable, Iterator
from itertools import count

from django.utils.text import get_text_list

from studio.errors import Invalid

# PostgreSQL stores no NUL, and half a surrogate pair cannot be written as UTF-8.
UNSTORABLE = re.compile("[\x00\ud800-\udfff]")


def clean_text(text: str, *, what: str, limit: int, required: bool = True) -> str:
    """Return the text without outer white space, or refuse it by name."""
    text = text.replace("\r\n", "\n").strip()
    if required and not text:
        raise Invalid(f"{what} cannot be empty.")
    if len(text) > limit:
        raise Invalid(f"{what} has {len(text):,} characters; the limit is {limit:,}.")
    if found := UNSTORABLE.search(text):
        raise Invalid(f"{what} holds a character that cannot be stored (U+{ord(found[0]):04X}).")
    return text


def quoted(value: object, limit: int = 80) -> str:
    """A value as error messages quote it: short, and always printable."""
    text = UNSTORABLE.sub("\ufffd", str(value))
    return f"“{text[:limit]}…”" if len(text) > limit else f"“{text}”"


def shortened(text: str, limit: int) -> str:
    """At most `limit` characters, of which the last says if any were cut."""
    return text if len(text) <= limit else f"{text[: limit - 1]}…"


def numbered(stem: str, separator: str = " ") -> Iterator[str]:
    """Names to try until one is free: "Client", "Client 2", "Client 3"..."""
    yield stem
    yield from (f"{stem}{separator}{number}" for number in count(2))


def counted(number: int, thing: str) -> str:
    return f"{number:,} {thing}{'' if number == 1 else 's'}"


def listed(things: Iterable[str]) -> str:
    return str(get_text_list(list(things), "and"))
