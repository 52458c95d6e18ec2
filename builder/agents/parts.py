"""A draft or an overview taken apart, so that its parts can be compared and merged by key."""

import re
from collections.abc import Iterator, Sequence
from typing import Any

from builder.agents.shapes.config import Config
from builder.agents.shapes.overview import Overview

Group = dict[str, Any]  # By key, in order.
Parts = dict[str, Group]

HEADING = "heading"  # The name, title and description.
KEYED = ("procedures", "specialists", "nodes", "tools", "tests")
WORDED = ("prompt", "rules", "facts", "deferred")
PARAGRAPH = "\n\n"
ALIKE = 0.5  # The share of words that a text keeps when it is reworded, not replaced.


def parts_of(content: Config | Overview, like: Parts | None = None) -> Parts:
    """A text is its own key, unless it is a rewording of one in `like`."""
    parts: Parts = {HEADING: {}}
    for field, value in content:
        if field in KEYED:
            parts[field] = {each.name if field == "tools" else each.key: each for each in value}
        elif field in WORDED:
            texts = (value.split(PARAGRAPH) if value else []) if field == "prompt" else value
            parts[field] = _keyed_like(texts, like[field] if like else {})
        elif field == "capabilities":
            parts[field] = dict(value)
        elif field == "knowledge":
            parts[field] = {}
            for passage in value:
                parts[field].setdefault(passage.source, []).append(passage)
        else:
            parts[HEADING][field] = value
    return parts


def assembled(parts: Parts) -> dict[str, Any]:
    """The fields of the draft or overview that has these parts."""
    fields = dict(parts[HEADING])
    for field, group in parts.items():
        if field == "prompt":
            fields[field] = PARAGRAPH.join(group.values())
        elif field == "capabilities":
            fields[field] = {name: value for name, value in group.items() if value is not None}
        elif field == "knowledge":
            fields[field] = [passage for passages in group.values() for passage in passages]
        elif field != HEADING:
            fields[field] = list(group.values())
    return fields


def differing(before: Parts, after: Parts) -> Iterator[tuple[str, str, Any, Any]]:
    """The field, key, old value and new value of each part that is not the same in both."""
    for field, now in after.items():
        was = before[field]
        for key in now | was:
            if was.get(key) != now.get(key):
                yield field, key, was.get(key), now.get(key)


def _keyed_like(texts: Sequence[str], earlier: Group) -> Group:
    present = set(texts)
    gone = {key: _words(text) for key, text in earlier.items() if text not in present}
    group: Group = {}
    for text in texts:
        key = text if text in earlier else _reworded(text, gone)
        while key in group:  # Said twice.
            key += " "
        gone.pop(key, None)
        group[key] = text
    return group


def _reworded(text: str, gone: dict[str, set[str]]) -> str:
    words = _words(text)
    shares = {key: len(words & old) / (len(words | old) or 1) for key, old in gone.items()}
    nearest = max(shares, key=shares.__getitem__, default=None)
    return nearest if nearest is not None and shares[nearest] >= ALIKE else text


def _words(text: str) -> set[str]:
    return set(re.findall(r"\w+", text.casefold()))
