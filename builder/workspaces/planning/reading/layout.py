"""Turns lines into a tree, by their headings, bullets, numbers and indents."""

import re
from dataclasses import dataclass, field

from builder.workspaces.planning.language.vocabulary import Words
from builder.workspaces.planning.reading import pieces
from builder.workspaces.planning.reading.grids import RULED_LINE, Grid, take_grid, without_sql

MARKER = re.compile(
    r"(?P<indent>\s*)(?:(?P<hashes>#+)\s*|(?P<bullet>[-*+–]\s+|[•·▪◦‣●○]\s*|-(?=[^\W\d]))"
    r"|(?P<number>\(?\d+(?:\.\d+)*[.)]\s*(?!\d)|\d+(?:\.\d+)+\s+)|(?P<letter>\(?[a-z][.)]\s+))?"
)
INLINE_NUMBER = re.compile(r"(?<=\s)\(?\d{1,2}\)\s+|(?<=[:;.] )\d{1,2}\.\s+")
HEADING = -0.5  # Above plain lines, below Markdown's headings.
MAX_DEPTH = 8


@dataclass
class Block:
    text: str
    level: float
    grid: Grid | None = None
    children: list["Block"] = field(default_factory=list)
    after_gap: bool = False
    marked: bool = False  # By a bullet, a number or a Markdown heading.


def read_layout(text: str, words: Words) -> list[Block]:
    blocks = _blocks(_lines(without_sql(pieces.normalise(text))), words)
    root = Block("", -100)
    path = [root]
    for block, following in zip(blocks, [*blocks[1:], None], strict=False):
        if _is_heading(block, following, first=block is blocks[0]):
            block.level = HEADING
        while path[-1].level >= block.level or _has_ended(path[-1], block) or len(path) > MAX_DEPTH:
            path.pop()
        path[-1].children.append(block)
        path.append(block)
    return root.children


def _lines(text: str) -> list[str]:
    """The text's lines, with those inside one pair of brackets joined."""
    text = text.replace("**", "").strip()
    if text.startswith("{") and text.endswith("}"):
        text = "\n".join(pieces.split(text[1:-1], ","))
    lines: list[str] = []
    waiting = text.split("\n")
    while waiting:
        line = waiting.pop(0)
        if line.rstrip().endswith(tuple(pieces.OPENING)):
            while waiting and pieces.masked(line + " ").endswith(pieces.HIDDEN):
                line += ", " + waiting.pop(0).strip()
        lines.append(line)
    return lines


def _blocks(lines: list[str], words: Words) -> list[Block]:
    blocks: list[Block] = []
    at, gap = 0, False
    while at < len(lines):
        line = lines[at]
        if not any(map(str.isalnum, line)) or RULED_LINE.match(line):
            at, gap = at + 1, not line.strip()
            continue
        if taken := take_grid(lines, at, words):
            block, at = Block("", 50, grid=taken[0]), taken[1]
        else:
            block, at = _block(line.expandtabs(4)), at + 1
        block.after_gap, gap = gap, False
        if blocks and not block.marked and not block.after_gap and blocks[-1].text.endswith(","):
            blocks[-1].text += " " + block.text
        else:
            blocks.append(block)
    return blocks


def _block(line: str) -> Block:
    marker = MARKER.match(line)
    assert marker  # Every part of it is optional.
    level: float = len(marker["indent"])
    if marker["hashes"]:
        level = len(marker["hashes"]) - 10
    elif marker["number"]:
        level += 0.1 * len(re.findall(r"\d+", marker["number"]))
    elif marker["bullet"] or marker["letter"]:
        level += 0.6 if marker["bullet"] else 0.5
    text = line[marker.end() :].strip()
    if marker["hashes"]:
        text = re.sub(r"^\d+[.)]\s*", "", text)
    return Block(INLINE_NUMBER.sub("; ", text), level, marked=marker.end() > marker.end("indent"))


def _is_heading(block: Block, following: Block | None, *, first: bool) -> bool:
    if block.level != 0 or following is None:
        return False
    if block.text.endswith(":"):
        return True
    short = len(block.text.split()) <= 4 and not re.search(r"[,.(→]|-to-", block.text)
    return short and (
        following.level > 0 or ((first or block.after_gap) and not following.after_gap)
    )


def _has_ended(parent: Block, block: Block) -> bool:
    """Plain text after a gap or after a list is no longer under the heading."""
    if block.level != 0 or not parent.children or parent.level == -100:
        return False
    return parent.level == HEADING and (block.after_gap or parent.children[-1].level > 0)
