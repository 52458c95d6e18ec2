"""Changing the order of sections, or of the entries in one."""

from typing import Any

from sketch.content import Item, Section
from sketch.understanding.draft import Draft
from sketch.understanding.finding import meant, named, subject
from sketch.understanding.words import pattern
from studio.text import quoted

_PLACE = r"""(?:right |back |a bit |further )?(?:
    (?:(?:up |down )?(?:to|at|on|near) (?:the )?(?:very )?)?
    (?:(?P<top>top|first|start|beginning|front)|(?P<end>bottom|last|end))
    |(?:up |down |so it's |to )?(?:just )?
    (?:(?P<before>above|before|ahead of)|below|after|under(?:neath)?|beneath|next to) (?P<other>.+)
    |(?P<up>up|higher)|(?P<down>down|lower))
    (?: up| down| a bit)?(?: (?:of|on|in) the \w+(?: list)?)?"""
MOVES = (
    pattern(rf"(?:move|put|bring|shift|place|show|list|have|i want) (?P<what>.+?) {_PLACE}"),
    pattern(rf"(?P<what>.+?) (?:should|needs to|can) (?:go|come|be|sit) {_PLACE}"),
)
# However it is put, naming a section and then a place can only be a wish to move it.
ANY_MOVE = pattern(rf"""(?:[\w’\x27]+ ){{1,3}}?(?P<what>the .+?)
    (?: (?:to )?(?:came|come|went|go|was|were|be|sat))? {_PLACE}""")
SWAP = pattern(r"(?:swap|switch) (?P<one>.+?) (?:and|with) (?P<other>.+?)(?: a?round| over)?")


def move(draft: Draft, sentence: str) -> bool:
    if match := SWAP.fullmatch(sentence):
        return _swap(draft, named(draft, match["one"]), named(draft, match["other"]))
    match = next(filter(None, (shape.fullmatch(sentence) for shape in MOVES)), None)
    if match is None:
        match = ANY_MOVE.fullmatch(sentence)
        if not (match and isinstance(named(draft, match["what"]), Section)):
            return False
        if not (match["other"] or match["top"] or match["end"]):  # "Take the prices down."
            return False
    moving = sentence.casefold().startswith("move")
    part = meant(draft, match["what"]) if moving else named(draft, match["what"])
    other = meant(draft, match["other"]) if match["other"] else None
    if part is None or (match["other"] and other is None):
        if moving:
            missing = subject(match["other"] if part else match["what"])
            draft.remarks.append(f"I couldn’t find {quoted(missing)} on the page.")
        return moving
    if other and _siblings(draft, part) is not _siblings(draft, other):
        part, other = draft.section_of(part), draft.section_of(other)
    elif not other and len(_siblings(draft, part)) == 1:
        part = draft.section_of(part)
    row = _siblings(draft, part)
    was = row.index(part)
    if other is not part:
        row.remove(part)
        if other:
            place = row.index(other) + (0 if match["before"] else 1)
        elif match["up"] or match["down"]:
            place = max(0, was - 1) if match["up"] else was + 1
        else:
            place = 0 if match["top"] else len(row)
        row.insert(place, part)
    if row.index(part) == was:
        draft.remarks.append(f"{quoted(part.title)} is there already.")
    return True


def _swap(draft: Draft, one: Section | Item | None, other: Section | Item | None) -> bool:
    if one is None or other is None:
        return False
    if _siblings(draft, one) is not _siblings(draft, other):
        one, other = draft.section_of(one), draft.section_of(other)
    row = _siblings(draft, one)
    a, b = row.index(one), row.index(other)
    row[a], row[b] = row[b], row[a]
    return True


def _siblings(draft: Draft, part: Section | Item) -> list[Any]:
    return draft.content.sections if isinstance(part, Section) else draft.section_of(part).items
