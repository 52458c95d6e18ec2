"""Putting an attached text or PDF on the page, in its own words."""

import re

from sketch.content import MAX_LINE, MAX_PARAGRAPH
from sketch.understanding.draft import ABOUT, Draft
from sketch.understanding.facts import read_facts
from sketch.understanding.words import bare, pattern
from studio.references.parts import in_parts

ASKING = pattern(r"""(?:add|use|put|take|copy|read|include|import|get|fill|here(?:'s| is| are)|see)
    \b(?! that\b).*\b(?:(?:the|my|our|this|these|that) (?:\w+ )?(?:attach\w+|upload\w*|files?
    |documents?|pdfs?)|i(?:'ve| have)? (?:just )?(?:attached|uploaded))\b.*
    |i(?:'ve| have)? (?:just )?(?:attached|uploaded) .+""")
NONE_ATTACHED = "Attach a text file or a PDF, then ask me to use it."
MARKS = re.compile(r"^\s*(?:[-*•]\s+)|\*\*|__|^[\s|:=-]+$")
COLUMN_GAP = re.compile(r"\s*(?:\||\t|\.{3,})\s*")


def add_documents(draft: Draft, sentence: str) -> bool:
    if not ASKING.fullmatch(sentence):
        return False
    if not use_documents(draft):
        draft.remarks.append(NONE_ATTACHED)
    return True


def use_documents(draft: Draft) -> bool:
    """Prices, hours and contact details go to their sections; other words, under their heading."""
    texts = draft.documents()
    for heading, text in (part for each in texts for part in in_parts(each, MAX_PARAGRAPH - 1)):
        lines = (COLUMN_GAP.sub(" ", MARKS.sub("", line)).strip() for line in text.splitlines())
        prose = [line for line in lines if line and not _is_read_as_fact(draft, line)]
        if prose:
            title = heading[:MAX_LINE] or ABOUT
            same = (each for each in draft.content.sections if each.title == title)
            section = next(same, None) or draft.add_section("text", title)
            draft.add_text(section, "\n".join(prose))
    return bool(texts)


def _is_read_as_fact(draft: Draft, line: str) -> bool:
    return len(line) <= MAX_LINE and read_facts(draft, bare(line))
