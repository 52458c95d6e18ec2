"""Tells a brief that lists its tables from a story that merely has commas in it."""

import re

from builder.workspaces.planning.language.names import is_plural, mentions, words_of
from builder.workspaces.planning.language.nouns import may_be_table, sounds_like_field
from builder.workspaces.planning.language.vocabulary import Words
from builder.workspaces.planning.reading import pieces
from builder.workspaces.planning.wishes import WishedField, WishedTable, Wishes

LAID_OUT = re.compile(r"\n\s*([-*•#]|\d+[.)])|[|\t]|\btable\b|\w\s?[(\[{][^)]*,", re.IGNORECASE)


def is_a_list(text: str, wishes: Wishes, words: Words) -> bool:
    if len(wishes.tables) > 1 and words.find(text, "modelling"):
        return True
    if not wishes.listed or not words.english:
        return wishes.listed and not _is_a_passing_list(text, wishes)
    if words.find(text, "tables") and (
        words.find(text, "count") or not words.find(text, "trouble")
    ):
        return True
    if len(wishes.tables) == 1:
        return _is_all_there_is(text, wishes, words)
    described = any(is_described(table, wishes, words) for table in wishes.tables)
    return described or bool(LAID_OUT.search(text)) or _are_asked_for(text, wishes, words)


def _is_a_passing_list(text: str, wishes: Wishes) -> bool:
    """A few words of a story, whose table the author never named."""
    listing = sum(len(field.said) for table in wishes.tables for field in table.fields)
    pasted = any(field.values for table in wishes.tables for field in table.fields)
    return not (pasted or mentions(text, wishes.names)) and listing * 4 < len(text)


def stated_count(text: str, words: Words) -> int | None:
    """The number in "just three tables"."""
    numbers = {word: n for n, word in enumerate(Words("en").phrases("count"), start=2)}
    for found in words.find_all(text, "tables"):
        before = "".join(words_of(text[: found.start()])[-1:])
        if count := int(before) if before.isdecimal() and len(before) < 3 else numbers.get(before):
            return count
    return None


def is_described(table: WishedTable, wishes: Wishes, words: Words, *, fewest: int = 2) -> bool:
    plain = sum(_is_plain(field, wishes, words) for field in table.fields)
    return plain >= fewest and plain * 2 >= len(table.fields)


def _is_plain(field: WishedField, wishes: Wishes, words: Words) -> bool:
    if words.starts(field.said, "question") or len(field.label.split()) > 3:
        return False
    known = field.type or field.options or field.formula or field.values
    return bool(known or sounds_like_field(field.label, words) or wishes.table(field.label))


def _is_all_there_is(text: str, wishes: Wishes, words: Words) -> bool:
    """One table's details within a complaint or a long story are not the whole plan."""
    table = wishes.tables[0]
    if re.search(r"\btable\b", text, re.IGNORECASE) or (table.fields and words.find(text, "field")):
        return True
    if words.find(text, "trouble") or words.is_a(table.name, "section", "problem"):
        return False
    if len(table.fields) > 1 and (
        LAID_OUT.search(text) or f"{table.name.lower()}:" in text.lower()
    ):
        return True
    listing = sum(len(field.said) for field in table.fields)
    return listing * 4 > len(text) and is_described(
        table, wishes, words, fewest=2 + bool(wishes.trade)
    )


def _are_asked_for(text: str, wishes: Wishes, words: Words) -> bool:
    """As in "I need to track customers, jobs and invoices", or just those names."""
    if sum(may_be_table(name, words) for name in wishes.names) * 2 <= len(wishes.tables):
        return False
    for sentence in pieces.sentences(text):
        found = mentions(sentence, wishes.names)
        if len(found) < 2:
            continue
        before = words.without_trailing(sentence[: found[0].start], "article")
        if before.endswith(":") or before != words.without_trailing(before, "only", "build"):
            return True
        written = [sentence[mention.start : mention.end] for mention in found]
        nouns = sum(is_plural(name) or name.istitle() for name in written) * 2 > len(found)
        terse = all(len(name.split()) < 3 for name in written)
        alone = not before and terse and not words.find(sentence, "pronoun")
        asked = alone or before != words.without_trailing(before, "track", "asking")
        if asked and nouns and len(found) > 2 and not words.find(sentence, "trouble"):
            return True
    return False
