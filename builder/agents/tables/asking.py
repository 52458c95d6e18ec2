"""What an author's sentence says about their workspaces' tables."""

import re
from collections.abc import Sequence

from builder.records.names import fold
from builder.records.schema import Table
from builder.workspaces.planning.language.names import singular

STORE = r"(?:the|our|my|that|this|any) (?:\w+ ){0,3}?(?:workspace|crm)\b"
AGAINST = re.compile(
    r"\b(?:don['’]?t|do not|never|stop|no longer|not to|shouldn['’]t|should not|must not|without)"
    r" (?:\w+ ){0,3}?(?:us|sav|stor|writ|connect|touch|link|add|put|record|look|read)\w*"
    r"|\b(?:disconnect|unlink|unbind)\b",
    re.IGNORECASE,
)
ONLY_SAMPLES = re.compile(
    r"\b(?:us(?:e|ing)|keep|with|back to|only) (?:\w+ ){0,2}?(?:sample|mock|made-up|dummy|fake) "
    r"(?:data|tools?|answers)",
    re.IGNORECASE,
)
NOT_SAMPLES = re.compile(r"\b(?:instead of|rather than|not|don['’]?t|no|never|stop)\b", re.I)
THE_TABLE = re.compile(
    r"(?:\b(?:use|using|to|in|into|from)|disconnect) (?:the|that|this|any) tables?\W*$", re.I
)
LOOKS_UP = re.compile(r"\b(?:look\w*|answer\w*|prices?|search\w*|find|quote|from|read)\b", re.I)
WHENEVER = r"\b(?:when(?:ever)?|each time|every time|as soon as|for (?:each|every))\b"
ADDED = re.compile(r"\b(?:added|created|new)\b", re.IGNORECASE)
CHANGED = re.compile(r"\b(?:updated|changed|changes|edited)\b", re.IGNORECASE)


def tables_named(text: str, tables: Sequence[Table]) -> list[Table]:
    """As tables: "the Bookings table", or "Bookings in our workspace". Never "book a table"."""
    text, in_store = fold(text), re.search(STORE, text, re.IGNORECASE)
    as_tables = [
        table
        for table in tables
        if re.search(rf"{_name(table)}[\"”’']? table\b|\btable [\"“‘']?{_name(table)}", text)
    ]
    return as_tables or [table for table in tables if in_store and re.search(_name(table), text)]


def speaks_of_tables(text: str, tables: Sequence[Table]) -> bool:
    return bool(tables_named(text, tables) or re.search(STORE, text, re.IGNORECASE))


def declines(text: str, tables: Sequence[Table]) -> bool:
    if (samples := ONLY_SAMPLES.search(text)) and not NOT_SAMPLES.search(text[: samples.end()]):
        return True
    return bool(AGAINST.search(text) and (speaks_of_tables(text, tables) or THE_TABLE.search(text)))


def looks_up(text: str) -> bool:
    return bool(LOOKS_UP.search(text))


def starts_on(text: str, table: Table) -> tuple[bool, bool]:
    """Whether it says to start when one of the table's records is added, and is changed."""
    clause = re.search(rf"{WHENEVER}[^,.;]*{_name(table)}[^,.;]*", fold(text))
    if clause is None:
        return False, False
    return bool(ADDED.search(clause[0])), bool(CHANGED.search(clause[0]))


def _name(table: Table) -> str:
    name = fold(table.name)
    one = singular(name)
    forms = {name, one, f"{one}s", f"{one}es", re.sub("y$", "ies", one)}
    return rf"(?<!\w)(?:{'|'.join(map(re.escape, sorted(forms)))})(?!\w)"
