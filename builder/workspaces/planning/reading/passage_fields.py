"""Reads the fields of one table from the passages about it."""

import re
from itertools import pairwise

from builder.workspaces.planning import asks
from builder.workspaces.planning.language.names import Mention, match_name, mentions, tidy
from builder.workspaces.planning.language.nouns import sounds_like_field
from builder.workspaces.planning.language.vocabulary import Words
from builder.workspaces.planning.reading import pieces
from builder.workspaces.planning.reading.choices import ChoiceGatherer
from builder.workspaces.planning.reading.columns import read_column
from builder.workspaces.planning.wishes import WishedField, WishedTable, Wishes
from studio.engines.session import ModelSession

LONGEST_LABEL = 4  # Words.
FEWEST_WORDS = 2


def fields_in(
    model: ModelSession, passages: list[str], tables: list[str], wishes: Wishes, words: Words
) -> list[WishedField]:
    """Code reads each item. The model says which items are fields, and what is their name."""
    read = WishedTable(name="")
    for passage in (passage for passage in passages if _may_list(passage, words)):
        columns = [name for name in asks.columns_in(model, passage) if not match_name(name, tables)]
        for item in _items(passage, columns, tables, words):
            if field := _field(item, columns, tables, words):
                read.add(_as_code_knew_it(field, wishes))
    return read.fields


def _may_list(passage: str, words: Words) -> bool:
    """A table's name may also come up in a list of tables, or in a story."""
    opened = words.find(passage, "holds") or re.search("[:,(=]", passage.strip(" ,"))
    return len(passage.split()) >= FEWEST_WORDS and bool(opened)


def _items(passage: str, columns: list[str], tables: list[str], words: Words) -> list[str]:
    passage = passage.strip(" ,:=")
    before, inside, _ = pieces.bracketed(passage)
    if inside and not before:  # Either all of its fields, or an aside.
        passage = (
            inside[0] if len(pieces.items(inside[0], words)) > 1 else passage[len(inside[0]) + 2 :]
        )
    items = [
        item
        for sentence in pieces.sentences(passage)
        for item in pieces.items(_without_lead(sentence, columns, words), words)
    ]
    gathered = ChoiceGatherer(words, tables, columns).with_choices_gathered(items, in_table=True)
    return [part for item in gathered for part in _run_together(item, [*columns, *tables], words)]


def _without_lead(sentence: str, columns: list[str], words: Words) -> str:
    """In "that's one inspection: date, notes", the list begins after the colon."""
    lead, colon, rest = pieces.masked(sentence).partition(": ")
    is_lead = colon and "," in rest and not mentions(lead, columns)
    return sentence[len(lead) + 2 :] if is_lead else sentence


def _run_together(item: str, columns: list[str], words: Words) -> list[str]:
    """Dictation has no commas: "the date the fee a photo"."""
    found = mentions(pieces.bare(item), columns)
    starts = [
        mention.start
        for earlier, mention in pairwise(found)
        if words.is_a(item[earlier.end : mention.start], "article")
    ]
    return [item[start:end] for start, end in zip([0, *starts], [*starts, None], strict=True)]


def _field(item: str, columns: list[str], tables: list[str], words: Words) -> WishedField | None:
    plain = words.without_trailing(_after_cue(item, columns, words), "article", "and")
    field = read_column(plain, words)
    copied = mentions(pieces.bare(plain), columns)
    is_short = 0 < len(field.label.split()) <= LONGEST_LABEL
    is_clause = words.find(field.label, "pronoun", "filler", "each")
    settled = field.type or field.options or field.formula
    if match_name(field.label, tables) or (field.target and mentions(field.target, tables)):
        return field
    if words.is_a(field.label, "preposition"):
        return None
    if is_short and not is_clause:
        return field if copied or settled or sounds_like_field(field.label, words) else None
    if not copied or (mentions(plain, tables) and not settled):
        return None
    name = _longest(copied, plain)
    is_field = settled or sounds_like_field(name, words)
    return field.model_copy(update={"label": tidy(name)}) if is_field else None


def _after_cue(item: str, columns: list[str], words: Words) -> str:
    """The item without the words that lead into a list: "each with the", "I'd note"."""
    name = pieces.bare(item)
    first = min([found.start for found in mentions(name, columns)], default=len(name))
    asked = words.starts(words.without_leading(name, "article"), "question")
    cues = [
        cue for cue in words.find_all(name, "holds") if cue.end() <= first and name[cue.end() :]
    ]
    if not cues or (asked and not re.match(r"\w+ (i|we)\b", name, re.IGNORECASE)):
        return item
    return words.without_leading(item[item.index(name) + cues[-1].end() :], "about")


def _longest(found: list[Mention], text: str) -> str:
    return max((text[mention.start : mention.end] for mention in found), key=len)


def _as_code_knew_it(field: WishedField, wishes: Wishes) -> WishedField:
    """A later sentence may have given the field its choices or its formula."""
    for table in wishes.tables:
        known = table.field(field.label)
        if known and (known.said in field.said or field.said in known.said):
            field.absorb(known)
    return field
