"""Once the tables' names are known: finds the passage that is about each, and what it links to."""

import re
from dataclasses import dataclass
from itertools import pairwise

from builder.workspaces.planning.language.names import Mention, is_plural, mentions
from builder.workspaces.planning.language.vocabulary import Words
from builder.workspaces.planning.reading import pieces
from builder.workspaces.planning.reading.rules import is_rule
from builder.workspaces.planning.wishes import WishedLink, Wishes

MARKER = re.compile(r"^\W*(\d+[.)])?\W*")
LEADS_IN = ("filler", "article", "each", "about", "and", "holds", "table")


@dataclass
class Passage:
    table: str
    text: str  # From just after the table's name.


def find_passages(text: str, names: list[str], words: Words) -> list[Passage]:
    sentences = [
        (MARKER.sub("", sentence), place > 0)
        for line in pieces.normalise(text).split("\n")
        for place, sentence in enumerate(pieces.sentences(MARKER.sub("", line)))
    ]
    plainly_introduced = {
        mention.name
        for sentence, _ in sentences
        for mention in mentions(pieces.masked(sentence), names)
        if _introduces(mention, sentence, words, first=False)
    }
    passages: list[Passage] = []
    for sentence, follows_on in sentences:
        introduced = {passage.table for passage in passages}
        found = mentions(pieces.masked(sentence), names)
        if is_rule(sentence, words) and introduced >= {mention.name for mention in found}:
            continue
        starts = [
            m for m in found if _introduces(m, sentence, words, first=m.name not in introduced)
        ]
        # A table that is never plainly introduced begins where it is first mentioned.
        late = {m.name: m for m in reversed(found) if m.name not in introduced | plainly_introduced}
        starts = sorted({*starts, *late.values()}, key=lambda mention: mention.start)
        before = sentence[: starts[0].start] if starts else sentence
        if passages and follows_on and not starts and _carries_on(before, words):
            passages[-1].text += f". {before}"
        ends = [start.start for start in starts[1:]] + [len(sentence)] * bool(starts)
        passages += [
            Passage(start.name, sentence[start.end : end])
            for start, end in zip(starts, ends, strict=True)
        ]
    return passages


def _introduces(mention: Mention, sentence: str, words: Words, *, first: bool) -> bool:
    """Whether what follows is about this table, as opposed to it being one item of a list."""
    before, after = sentence[: mention.start], sentence[mention.end :]
    if not words.without_leading(before, *LEADS_IN) or after.lstrip().startswith((":", "=")):
        return True
    if first and not words.english and words.starts(after.strip(), "holds"):
        return True
    lead = re.split("[,:;]", before)[-1].strip()
    if lead != words.without_trailing(lead, "each"):
        return True
    if words.english and is_plural(sentence[mention.start : mention.end]):
        plain = words.without_trailing(lead, "article")
        return plain == words.without_trailing(plain, "many", "belongs")
    opens_a_clause = not words.without_leading(lead, *LEADS_IN)
    return opens_a_clause and bool(words.starts(after.strip(), "pronoun", "owns"))


def _carries_on(sentence: str, words: Words) -> bool:
    return bool(words.starts(sentence, "relative", "each", "belongs", "holds")) or bool(
        re.match(r"(it|these|those)\b", sentence, re.IGNORECASE)
    )


def link_those_mentioned(passages: list[Passage], wishes: Wishes, words: Words) -> None:
    """Link each table to those that its passage speaks of one at a time: "for a dog"."""
    for earlier, passage in pairwise(passages):
        rest = passage.text.rstrip(" .").strip()  # "A customer can have several."
        if len(rest.split()) < 6 and rest != words.without_trailing(rest, "many", "some"):
            _link(earlier.table, passage.table, wishes)
    for passage in passages:
        shown = pieces.masked(passage.text)
        for found in mentions(shown, wishes.names):
            before, after = shown[: found.start].strip(), shown[found.end :].strip()
            named = before != words.without_trailing(before, "article", "one", "question")
            one = named and not (words.english and is_plural(shown[found.start : found.end]))
            ends = not after[:1].isalpha() or words.starts(
                after, "and", "preposition", "article", "filler", "belongs", "owns"
            )
            if one and (ends or before != words.without_trailing(before, "question")):
                _link(passage.table, found.name, wishes)


def _link(source: str, target: str, wishes: Wishes) -> None:
    known = source in wishes.names and target in wishes.names
    if known and source != target and not wishes.linked(source, target):
        wishes.links.append(WishedLink(source=source, target=target))
