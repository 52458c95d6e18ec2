"""Finds what an author rules out."""

import re

from builder.workspaces.planning.language.vocabulary import Words
from builder.workspaces.planning.reading import pieces
from builder.workspaces.planning.reading.subjects import (
    subject_of,
)
from builder.workspaces.planning.wishes import Wishes


def without_refusals(clause: str, wishes: Wishes, words: Words) -> str:
    """Note what "no invoices or stock" rules out, and keep what came before it."""
    shown = pieces.masked(clause)
    for found in words.find_all(shown, "no"):
        before = re.split("[,:–—]| - ", shown[: found.start()])[-1]
        opens = not words.without_leading(before, "filler", "and") or " " in found[0]
        rest = clause[found.end() :]
        if not (opens or found[0] == "without") or not rest.startswith(" "):
            continue
        if words.starts(clause[found.start() :], "not_no") or (
            words.starts(rest.strip(), "preposition")
            and " " not in found[0]
            and len(rest.split()) < 3
        ):
            continue
        refused, *others = words.split(rest, "pronoun", "only")
        for item in pieces.items(refused, words):
            names = (subject_of(part, [], words) for part in words.split(item, "or", "no"))
            wishes.ruled_out += filter(None, names)
        kept = words.without_trailing(clause[: found.start()].strip(" ,-–—"), "filler", "and")
        return kept or (rest[len(refused) + 1 :] if others else "")
    return clause
