"""Checks code's reading of a list against the model's.

Code is exact where an author uses headings and bullets, but takes an aside in prose for a table,
or runs two tables together. The model is good at naming the tables, and poor at keeping their
fields apart. So it names them, code finds the passage about each, and it reads that passage alone.
"""

import re
from itertools import pairwise

from builder.workspaces.planning import asks
from builder.workspaces.planning.language.glossary import english_in
from builder.workspaces.planning.language.names import (
    WORD,
    as_written,
    is_plural,
    match_name,
    mentions,
    spaced,
    tidy,
)
from builder.workspaces.planning.language.nouns import (
    may_be_table,
    role_of,
    sounds_like_table,
    type_of,
)
from builder.workspaces.planning.language.vocabulary import Words
from builder.workspaces.planning.reading import pieces
from builder.workspaces.planning.reading.evidence import is_described, stated_count
from builder.workspaces.planning.reading.passage_fields import fields_in
from builder.workspaces.planning.reading.passages import Passage, find_passages
from builder.workspaces.planning.wishes import WishedTable, Wishes
from studio.engines.errors import BadReply
from studio.engines.session import ModelSession

FEWEST_FIELD_WORDS = 5  # In a text that code took for a goal, before the model is asked.
MOST_TABLES = 12  # A longer list is laid out, and too much for a small model to copy.


def take_second_opinion(
    model: ModelSession, text: str, wishes: Wishes, words: Words
) -> list[Passage]:
    """Correct `wishes` in place, and return the passages about its tables."""
    if _is_in_doubt(text, wishes, words):
        try:
            tables = _reconciled(model, text, wishes, words)
        except BadReply:
            tables = []  # Code's own reading stands.
        described = [table for table in tables if is_described(table, wishes, words)]
        if tables and (wishes.listed or len(described) > 1):
            wishes.tables, wishes.listed = tables, True
    return find_passages(text, wishes.names, words) if wishes.listed else []


def _is_in_doubt(text: str, wishes: Wishes, words: Words) -> bool:
    if not wishes.listed:
        field_words = {word for word in WORD.findall(text) if type_of(word, words)}
        return len(field_words) >= FEWEST_FIELD_WORDS and not words.find(text, "trouble")
    if len(wishes.tables) > MOST_TABLES:
        return False
    miscounted = stated_count(text, words) not in (None, len(wishes.tables))
    if miscounted or _unclaimed_heads(text, wishes, words):
        return True
    if not any(table.fields for table in wishes.tables):
        return len(WORD.findall(text)) > 6 * len(wishes.tables) + 12
    return not all(_is_laid_out(table, text, words) for table in wishes.tables)


def _is_laid_out(table: WishedTable, text: str, words: Words) -> bool:
    """Whether its name heads a line or a clause, as in "- Jobs: …", and it has fields."""
    text = pieces.normalise(text).replace("**", "")
    places = mentions(text, [table.name])
    for found in places if table.fields else []:
        before = re.split(r"[\n.;|]|\),", text[: found.start])[-1]
        lead = words.without_leading(re.sub(r"^[\W\d]+", "", before), "table", "article")
        after = text[found.end :].lstrip(" \"'").removeprefix("table").lstrip(" ")
        heads = not lead.strip(" :\"'") and re.match(r"[:(\[{|\n=→]|[-–—] |\.csv", after)
        if heads and mentions(spaced(after), [field.label for field in table.fields]):
            return True
    return bool(table.fields) and not places  # Pasted columns, which the model has named.


def _reconciled(model: ModelSession, text: str, wishes: Wishes, words: Words) -> list[WishedTable]:
    named = _named_by_model(model, text, wishes, words)
    if not named:
        return []
    sure = [table.name for table in wishes.tables if _is_laid_out(table, text, words)]
    likely = [
        table.name
        for table in wishes.tables
        if _is_likely(table, wishes, words) and not mentions(table.name, named)
    ]
    likely += _unclaimed_heads(text, wishes, words)
    names: list[str] = []
    for name in [*sure, *named, *likely, *_listed_beside(named, text, wishes, words)]:
        if not match_name(name, names):
            names.append(name)
    wanted = stated_count(text, words)
    if wanted and len(names) < wanted:
        names += [name for name in _counted_nouns(text, words) if not match_name(name, names)][:1]

    # Code's fields stand, unless a table that it missed or imagined may have had some of them.
    agreed = all(map(wishes.table, names)) and all(
        table.name in names for table in wishes.tables if table.fields
    )
    passages = find_passages(text, names, words)
    tables = []
    for name in names:
        known = wishes.table(name)
        if known and (name in sure or (agreed and known.fields)):
            tables.append(known)
        else:
            about = [passage.text for passage in passages if passage.table == name]
            fields = fields_in(model, about, names, wishes, words)
            table = WishedTable(name=name, fields=fields, listed=bool(fields))
            if known or not fields or is_described(table, wishes, words, fewest=1):
                tables.append(table)
    _give_up_strays(tables, passages, wishes)

    kept = [table for table in tables if table.fields or _is_wanted_bare(table, tables, wishes)]
    if wanted and sum(table.listed for table in kept) == wanted:
        kept = [table for table in kept if table.listed]
    first_seen = [mention.name for mention in mentions(text, names)] + names
    return sorted(kept, key=lambda table: first_seen.index(table.name))


def _give_up_strays(tables: list[WishedTable], passages: list[Passage], wishes: Wishes) -> None:
    """Code gave the fields of a table that it missed to the one before."""
    found_late = [table for table in tables if not wishes.table(table.name)]
    for table in (table for table in tables if table not in found_late):
        own = " ".join(passage.text for passage in passages if passage.table == table.name)
        table.fields = [
            field
            for field in table.fields
            if not own or field.said in own or not any(t.field(field.label) for t in found_late)
        ]


def _is_wanted_bare(table: WishedTable, tables: list[WishedTable], wishes: Wishes) -> bool:
    """Beside tables with fields, one without is a passing mention unless code saw it so too."""
    known = wishes.table(table.name)
    return not any(other.fields for other in tables) or bool(known and not known.listed)


def _named_by_model(model: ModelSession, text: str, wishes: Wishes, words: Words) -> list[str]:
    """Only what the author wrote and did not rule out."""
    answer = asks.tables_asked_for(model, text, words.setting("name"))
    written = (as_written(name, text) or _translated_back(name, text, words) for name in answer)
    names = []
    for name in filter(None, written):
        if known := match_name(name, wishes.names):
            names.append(known)
        elif not (
            match_name(name, wishes.ruled_out)
            or words.is_a(name, "table")
            or (type_of(name, words) and not sounds_like_table(name, words))
        ):
            names.append(tidy(name))
    return names


def _translated_back(name: str, text: str, words: Words) -> str | None:
    """A small model answers in English, whatever it is told."""
    own = [] if words.english else WORD.findall(text)
    return next((word for word in own if match_name(name, english_in(word, words.language))), None)


def _listed_beside(named: list[str], text: str, wishes: Wishes, words: Words) -> list[str]:
    """The model may skip one name of "pots, kilns and glazes"."""
    beside = []
    for one, other in pairwise(mentions(text, [*wishes.names, *named])):
        between = words.without_leading(text[one.end : other.start].strip(" ,"), "and", "article")
        if not between and (one.name in named or other.name in named):
            beside += [one.name, other.name]
    return [name for name in beside if may_be_table(name, words)]


def _unclaimed_heads(text: str, wishes: Wishes, words: Words) -> list[str]:
    """Plurals that have fields in brackets after them, and that code did not take for tables."""
    heads = []
    for found in re.finditer(r"(\w{3,40}) ?\(([^()]{5,600})\)", text):
        names = [pieces.bare(item) for item in pieces.items(found[2], words)]
        fields = [name for name in names if type_of(name, words) not in (None, "checkbox")]
        is_new = is_plural(found[1]) and not mentions(" ".join(wishes.names), [found[1]])
        if words.english and is_new and len(fields) > 1:
            heads.append(tidy(found[1]))
    return heads


def _counted_nouns(text: str, words: Words) -> list[str]:
    """The things in "many hives" and "each visit"."""
    following = (WORD.match(text[m.end() :].lstrip()) for m in words.find_all(text, "many", "each"))
    return [tidy(noun[0]) for noun in following if noun and may_be_table(noun[0], words)]


def _is_likely(table: WishedTable, wishes: Wishes, words: Words) -> bool:
    """A table that the model may have overlooked."""
    noun = role_of(table.name, words) or (
        " " not in table.name and (is_plural(table.name) or not words.english)
    )
    return bool(noun) and is_described(table, wishes, words)
