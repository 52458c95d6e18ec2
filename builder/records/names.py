"""How names are checked, compared, and turned into slugs."""

import re
import unicodedata
from collections.abc import Container, Iterable
from typing import Protocol, TypeVar

from django.utils.text import slugify

from builder.records.limits import MAX_NAME
from studio.errors import Invalid
from studio.text import clean_text, numbered, quoted

CONTROL = re.compile("[\x00-\x1f\x7f\x85\u2028\u2029]")
# Latin, Greek and Cyrillic accents, and Arabic vowel signs. In other scripts a mark is a letter.
ACCENTS = re.compile("[\u0300-\u036f\u064b-\u0655]")
PLURAL = re.compile(r"[^\W\d_sui]s[\W\d]*$|\b(people|children|staff)$", re.IGNORECASE)


class Named(Protocol):
    name: str


N = TypeVar("N", bound=Named)


def fold(name: str) -> str:
    """Two names are the same when this is."""
    return unicodedata.normalize("NFKC", name).casefold().strip()


def search_key(text: str) -> str:
    """Text without case or accents. It is made in Python so that both databases agree."""
    if text.isascii():
        return text.lower()
    bare = ACCENTS.sub("", unicodedata.normalize("NFKD", text).casefold())
    return unicodedata.normalize("NFC", bare)


def find(items: Iterable[N], name: str | None) -> N | None:
    wanted = fold(name or "")
    return next((item for item in items if fold(item.name) == wanted), None)


def clean_name(name: str, *, what: str, required: bool = True) -> str:
    place = f"{what} {quoted(name, 40)}" if name.strip() else what
    name = clean_text(name, what=place, limit=MAX_NAME, required=required)
    if CONTROL.search(name):
        raise Invalid(f"{place} must be one line of text.")
    return name


def label_for(name: str) -> str:
    words = name.replace("_", " ").strip() or name
    return (words[:1].upper() + words[1:])[:MAX_NAME]


def sounds_plural(name: str) -> bool:
    """Imported tables are mostly named so, as in "Invoices 2026"."""
    return bool(PLURAL.search(name))


def records_of(table_name: str) -> str:
    return table_name if sounds_plural(table_name) else f"{table_name} records"


def new_slug(name: str, *, fallback: str, taken: Container[str]) -> str:
    """ASCII, so that it needs no escaping in an address. It is made once and never changes."""
    base = slugify(name).replace("-", "_")[:60].strip("_") or fallback
    return next(slug for slug in numbered(base, "_") if slug not in taken)
