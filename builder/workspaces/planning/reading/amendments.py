"""Applies what a later sentence says about a field that was named earlier."""

from builder.workspaces.planning.language.names import (
    match_name,
    mentions,
    tidy,
    words_of,
)
from builder.workspaces.planning.language.nouns import (
    type_of,
)
from builder.workspaces.planning.language.vocabulary import Words
from builder.workspaces.planning.reading.columns import read_column
from builder.workspaces.planning.wishes import Wishes


def amend(item: str, topic: str, wishes: Wishes, words: Words) -> bool:
    """Apply "the order status is one of…" or "total = …" to the field that it is about."""
    wished = read_column(item, words)
    if not (wished.options or wished.formula or wished.type) or not wishes.tables:
        return False
    named = mentions(wished.label, wishes.names, by_last_word=True)
    latest_first = wishes.tables[::-1]
    tables = sorted(
        latest_first,
        key=lambda t: (
            t.name not in [m.name for m in named],
            -len(mentions(wished.formula, [f.label for f in t.fields])),
            not match_name(t.name, [topic]),
        ),
    )
    rest = wished.label
    if named and not any(table.field(rest) for table in tables):
        rest, tables = (
            rest[: named[0].start] + rest[named[0].end :].removeprefix("'s"),
            tables[:1],
        )
    rest = words.trimmed(rest, "article", "each", "about", "filler", "holds")
    for table in tables[:1] if wished.formula else tables:
        labels = [other.label for other in table.fields]
        found = mentions(rest, labels, by_last_word=True)
        if found and (len(words_of(rest)) <= len(words_of(found[0].name)) or not wished.formula):
            table.add(wished.model_copy(update={"label": found[0].name}))
            return True
    if not rest or not (wished.formula or (wished.options and type_of(rest, words) == "select")):
        return False
    stages = [f for f in tables[0].fields if words.is_a(f.label, "status") and not f.options]
    tables[0].add(wished.model_copy(update={"label": stages[0].label if stages else tidy(rest)}))
    return True
