"""A long text in parts that a model can read one at a time. Nothing is left out."""

import re
import textwrap
from collections.abc import Iterator
from typing import NamedTuple

HEADING = re.compile(r"^#{1,6}[ \t]+(.+?)[ \t#]*$", re.MULTILINE)
# Where to break a piece that is too long, from the best place to the worst.
BREAKS = [re.compile(pattern) for pattern in (r"(?<=\n\n)", r"(?<=\n)", r"(?<=[.!?] )|(?<=。)")]


class Part(NamedTuple):
    heading: str
    text: str


def in_parts(text: str, limit: int) -> list[Part]:
    """Each part lies under one Markdown heading, and has at most `limit` characters."""
    opening, *rest = HEADING.split(text)
    parts = []
    for heading, body in [("", opening), *zip(rest[::2], rest[1::2], strict=True)]:
        chunks = [chunk.strip() for chunk in _packed(body.strip(), limit) if chunk.strip()]
        parts += [Part(heading, chunk) for chunk in chunks or ([""] if heading else [])]
    return parts


def _packed(text: str, limit: int) -> Iterator[str]:
    chunk = ""
    for piece in _pieces(text, limit):
        if len(chunk) + len(piece) > limit:
            yield chunk
            chunk = ""
        chunk += piece
    yield chunk


def _pieces(text: str, limit: int, level: int = 0) -> Iterator[str]:
    if len(text) <= limit:
        yield text
    elif level < len(BREAKS):
        for piece in BREAKS[level].split(text):
            yield from _pieces(piece, limit, level + 1)
    else:
        yield from textwrap.wrap(
            text, limit, drop_whitespace=False, replace_whitespace=False, expand_tabs=False
        )
