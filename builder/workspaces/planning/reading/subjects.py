"""Finds what a phrase is about: the table that it names, or the author's trade."""

import re

from builder.workspaces.planning.language.names import is_plural, mentions, spaced, tidy, words_of
from builder.workspaces.planning.language.nouns import role_of, sounds_like_table
from builder.workspaces.planning.language.vocabulary import Words
from builder.workspaces.planning.reading import pieces

LONGEST_NAME = 4  # Words.
EDGES = ("about", "table", "field", "count", "workspace", "only")


def subject_of(lead: str, known: list[str], words: Words) -> str:
    """The table's name in words such as "For each dog I need", or nothing."""
    lead = spaced(re.sub(r"\.(csv|xlsx?|tsv)\b", "", lead, flags=re.IGNORECASE))
    if (parts := pieces.labelled(lead)) and parts[1]:
        return subject_of(parts[1], known, words) or subject_of(parts[0], known, words)
    lead = pieces.bracketed(lead)[0].strip(" :")
    if quoted := pieces.QUOTED.search(lead):
        return quoted[0][1:-1]
    lead = _without_verb(lead, words)
    if name := _plain_name(lead, words):
        return name
    if each := words.find(lead, "each"):
        lead = lead[each.end() :]
    runs = _runs(lead, words)
    for run in runs[:1] if each else runs:
        if (found := mentions(run, known, by_last_word=True)) and found[0].start == 0:
            return found[0].name
    likely = runs if each else [run for run in runs if sounds_like_table(run, words)] or runs[-1:]
    return next((run for run in likely[:1] if len(words_of(run)) <= LONGEST_NAME), "")


def _without_verb(lead: str, words: Words) -> str:
    """In "each customer places" and "a booking ties", the last word can only be a verb."""
    found = re.match(
        r"((?:an?|each|every) (?:\w+ ){1,2}?)(\w+s)\b(?! (table|list|sheet))", lead, re.I
    )
    if not found or not is_plural(found[2]) or words.find(found[1], "table", "about", "field"):
        return lead
    return found[1]


def _plain_name(lead: str, words: Words) -> str:
    """A heading that is a name and little else, whatever words it holds: "Service records"."""
    name = re.sub(r"^\W*\d*\W+|^\W+", "", words.without_leading(lead, "article", "table"))
    shorter = words.without_trailing(name, "table", "field")
    name = shorter if sounds_like_table(shorter, words) or name.lower().endswith("table") else name
    last = name.rpartition(" ")[2]
    wordy = words.find(name, "pronoun", "each", "article", "belongs") or words.starts(
        name, "filler", "about", "count", "only"
    )
    is_name = sounds_like_table(name, words) and not words.starts(
        last, "owns", "tables", "add", "filler"
    )
    if wordy or len(words_of(name)) > LONGEST_NAME or words.is_a(name, *EDGES):
        return ""
    if words.find(name, "holds", "filler", "tables", "field"):
        return name if is_name and not (" " in name and words.starts(name, "track")) else ""
    return name


def _runs(lead: str, words: Words) -> list[str]:
    runs = words.split(lead, "filler", "article", "each", "holds", "belongs", "and", "owns")
    trimmed = (words.trimmed(run.strip(" ,:-"), *EDGES).strip(" ,:-") for run in runs)
    return [run for run in trimmed if any(map(str.isalpha, run))]


def is_named_as_table(lead: str, words: Words) -> bool:
    """The words themselves say that a table is meant: "each dog", "the Dogs table"."""
    return bool(words.find(lead, "each", "table", "field"))


def take_trade(sentence: str, words: Words) -> tuple[str, str]:
    """The kind of business that a sentence names, and the sentence without those words."""
    found = words.find(pieces.masked(sentence), "business")
    if not found:
        return _own_business(sentence, words), sentence
    rest = sentence[found.end() :]
    ends = [re.search(r"[,.:;(!?–—]|\s-\s|$", rest), words.find(rest, "business_end")]
    end = min(place.start() for place in ends if place)
    trade = words.without_leading(rest[:end], "article", "size")
    plain = 0 < len(trade.split()) <= 5 and not words.find(trade, "table", "count", "trouble")
    counted = re.match(r"\W*(\d|about|around|over|lots|too)", trade)
    if not plain or counted or (sounds_like_table(trade, words) and _lists_more(rest[end:], words)):
        return "", sentence
    return trade, sentence[: found.start()] + rest[end:]


def _own_business(sentence: str, words: Words) -> str:
    """The trade in "Our village library needs…"."""
    found = re.match(r"(?:our|my) ((?:\w+ ){1,3}?)(?:needs|has|keeps|wants)\b", sentence, re.I)
    name = words.without_leading(found[1], "size") if found else ""
    other = is_plural(name) or words.classify(name, "stray") or words.find(name, "table")
    return "" if other or role_of(name, words) not in (None, "organisation") else name


def _lists_more(rest: str, words: Words) -> bool:
    """ "For our customers: name, phone" is about a table, and not about a trade."""
    following = [pieces.bare(item) for item in pieces.items(rest.strip(" :"), words)]
    return len(following) > 1 and not words.starts(rest.strip(), "and") and "." not in rest[:1]


def workspace_name(sentence: str, words: Words) -> str:
    """The name in "call it Bright Smiles"."""
    found = words.find(sentence, "called")
    if not found:
        return ""
    rest = sentence[found.end() :].strip(" :")
    quoted = pieces.QUOTED.match(rest)
    return tidy(quoted[0] if quoted else words.split(re.split(r"[,.:;(]", rest)[0], "holds")[0])
