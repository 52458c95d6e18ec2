"""A text as sentences that can be quoted. No word is lost."""

import re
import textwrap
from collections.abc import Iterator
from dataclasses import dataclass

from builder.agents.planning.language import cues
from builder.agents.planning.language.meaning import SMALL_WORDS, has_details, names_in

LONGEST = 1_500  # Leaves room, within a rule or a step, for a few words before it.
BULLET = re.compile(r"\s*(?:[-*•–▪●]|\d{1,2}[.)]|#{1,6})\s+")
END = re.compile(r"[.!?]+[\"”’)]?\s+|[。！？]")
TITLES = re.compile(
    r"\b(?:Dra?|Mrs?|Ms|St|Sra?|Prof|No|Mt|e\.g|i\.e|vs|approx|max|min|[A-Z])\.\s+$"
)
SHORT_FORMS = re.compile(r"\b(?:[ap]\.m|etc|inc|ltd|co|ave|rd|ext|tel|incl)\.\s+$", re.IGNORECASE)
DAY = re.compile(r"(?:Mon|Tue|Wed|Thu|Fri|Sat|Sun)")
TABLE_RULE = re.compile(r"[\s|:=_*-]+")


@dataclass(frozen=True)
class Sentence:
    text: str  # The author's own words.
    english: str
    listed: bool = False  # An item of a list.
    assigned: bool = False  # An item under a line such as "What it does:".


def as_written(text: str) -> Sentence:
    """For words that are English already, or are not to be translated."""
    return Sentence(text, text)


def sentences_of(text: str) -> list[Sentence]:
    return [
        Sentence(piece, piece, listed, assigned)
        for line, listed, assigned in _items(text)
        for sentence in _split(line)
        for piece in textwrap.wrap(sentence, LONGEST, break_on_hyphens=False)
        if re.search(r"\w", piece)
    ]


def clauses_of(text: str) -> list[str]:
    """The stretches that a "not" can govern."""
    return [part for part in re.split(r";|\bbut\b| [-–—] |[.!?] ", text) if part.strip()]


def finished(text: str) -> str:
    text = text.strip().removesuffix(":")
    if re.match(r"[a-z']+(?:[ ,]|: )", text):  # Not an address, nor a name such as "eBay".
        text = text[0].upper() + text[1:]
    return text + ("" if re.search(r"[.!?。][\"”]?$", text) else ".")


def with_article(words: str) -> str:
    """For the object in a heading such as “Cancel pending order”."""
    first, *_ = words.split()
    uncounted = re.search(r"(?<!s)s$|(baggage|luggage|nce|ing|money|food|time|feedback)$", words)
    if uncounted or SMALL_WORDS & set(words.split()) or first in ("off", "back", "another"):
        return words
    return f"{'an' if re.match('[aeio]', first) else 'a'} {words}"


def quotation_in(text: str) -> str:
    found = re.search(r"[\"“«]([^\"”»]{2,})[\"”»]|(?<!\w)['‘](.{2,}?)['’](?!\w)", text)
    return (found[1] or found[2]).strip() if found else ""


def _items(text: str) -> Iterator[tuple[str, bool, bool]]:
    """A short item is read with the line that leads into its list: "Prices: Trim $20"."""
    lead, assigns, bullet = "", False, None
    for line in _lines(text):
        in_list, bullet = bullet, BULLET.match(line)
        if in_list and not bullet:
            lead, assigns = "", False
        line = line[bullet.end() :] if bullet else line.strip()
        if line.endswith(":"):
            plain = cues.starts(line, "plain_lead") and not cues.has(line, "forbids")
            lead = "" if plain or len(line) > 60 or names_in(line) else line
            assigns = cues.has(line, "jobs_lead") and not cues.has(line, "forbids")
            lead = "" if assigns else lead
            if len(line) > 60 or has_details(line) or (plain and len(line.split()) > 4):
                yield line, False, False
        elif lead and (not bullet or len(line.split()) < 10 or cues.has(lead, "forbids")):
            yield f"{lead} {line}", bool(bullet), False
            lead = lead if bullet else ""
        else:
            yield line, bool(bullet), assigns and bool(bullet)


def _lines(text: str) -> list[str]:
    """Wrapped lines are joined, and each row of a table names its columns."""
    lines: list[str] = []
    columns: list[str] = []
    wraps = False
    for line in text.replace("**", "").splitlines():
        line = " ".join(line.split())
        if not line or TABLE_RULE.fullmatch(line):
            columns, wraps = columns if line else [], False
        elif line.startswith("|"):
            cells = [cell.strip() for cell in line.strip("|").split("|")]
            if columns:
                lines.append(", ".join(map(": ".join, zip(columns, cells, strict=False))))
            columns = columns or cells
        else:
            if wraps and not BULLET.match(line) and (line[0].islower() or len(lines[-1]) > 65):
                lines[-1] += f" {line}"
            else:
                lines.append(line)
            wraps = len(line) > 40 and line[-1] not in ".!?:。"
    return lines


def _split(line: str) -> Iterator[str]:
    start = 0
    for end in END.finditer(line):
        before, after = line[start : end.end()], line[end.end() :]
        quoting = before.count('"') % 2 or before.count("“") > before.count("”")
        fresh = after[:1].isupper() and not DAY.match(after)
        runs_on = SHORT_FORMS.search(before[-12:]) or before.rstrip()[-1] in '"”'
        if not ((quoting and len(before) < 300) or TITLES.search(before[-12:])) and (
            fresh or not runs_on
        ):
            yield before.strip()
            start = end.end()
    yield line[start:].strip()
