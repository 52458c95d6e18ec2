"""A description as clauses, each with the part that it is meant for."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Literal, cast

from builder.agents.planning.language.sentences import BULLET
from sketch.business.reading import cues
from sketch.understanding.values import WEBSITE, values_in
from sketch.understanding.words import bare, pattern, sentences, split_outside_quotes

Part = Literal["tables", "page", "agent"]
# "about" is for visitors to read; "aside" is why the author is here, and stays private.
Role = Literal["tables", "page", "agent", "about", "aside", "refusal"]
PARTS: tuple[Part, ...] = ("tables", "page", "agent")
LONGEST_SPLIT = 800
WEB_ADDRESS = pattern(WEBSITE)


@dataclass(frozen=True)
class Clause:
    text: str
    english: str
    role: Role
    line: int
    listed: bool = False  # A line under a heading, which is kept as it was laid out.


def clauses_of(text: str, in_english: Callable[[str], str] = str) -> list[Clause]:
    found: list[Clause] = []
    heading: Role | None = None
    for number, line in enumerate(text.splitlines()):
        item = BULLET.sub("", line, count=1) if BULLET.match(line) else line
        is_item = item != line or (heading == "tables" and not _opens_another_wish(line))
        if not line.strip():
            heading = heading if found and found[-1].text.endswith(":") else None
        elif heading and is_item and not (heading != "about" and _opens_another_wish(item)):
            found.append(Clause(line.rstrip(), item, heading, number, listed=True))
        else:
            for sentence in sentences(item):
                found += _read(sentence, in_english(sentence), number, found)
            heads = line.rstrip().endswith(":") and found and found[-1].line == number
            # Under "I want:", each item is a wish of its own.
            heading = found[-1].role if heads and found[-1].role != "aside" else None
    return found


def part_named(text: str) -> Part | None:
    """The first that is named: "an assistant for our website" is about the assistant."""
    places = {
        part: found.start() for part, cue in cues.NAMED_PART.items() if (found := cue.search(text))
    }
    return cast(Part, min(places, key=places.__getitem__)) if places else None


def parts_refused(text: str) -> set[Part]:
    """“We have no website” is a reason to want one."""
    named = " ".join(
        found["parts"]
        for found in cues.REFUSING.finditer(text)
        if not cues.LACKING.search(text[: found.start()])
    )
    return {part for part in PARTS[1:] if cues.NAMED_PART[part].search(named)}


def parts_asked_for(text: str) -> set[Part]:
    return {clause.role for clause in clauses_of(text) if clause.role in PARTS}


def _opens_another_wish(text: str) -> bool:
    opens = cues.OPENS_WITH_A_PART.match(text.strip()) or cues.WANTING.match(text.strip())
    return bool(opens and part_named(text) in ("page", "agent")) or bool(parts_refused(text))


def _read(sentence: str, english: str, line: int, before: list[Clause]) -> Iterator[Clause]:
    pieces = [english]
    if len(english) <= LONGEST_SPLIT:
        pieces = split_outside_quotes(cues.NEXT_WISH, english)
    roles = _roles(pieces, next((c.role for c in reversed(before) if c.role in PARTS), None))
    if english != sentence:
        # A translation's clauses cannot be found in the original, so each part gets the whole.
        wished = [role for role in roles if role != "about"] or roles[:1]
        for role in dict.fromkeys(wished):
            yield Clause(sentence, _joined(pieces, roles, role), role, line)
    elif len(set(roles)) == 1:
        yield Clause(sentence, english, roles[0], line)
    else:
        for role in dict.fromkeys(roles):
            text = _joined(pieces, roles, role)
            yield Clause(text, text, role, line)


def _joined(pieces: list[str], roles: list[Role], role: Role) -> str:
    text = "".join(piece for piece, its in zip(pieces, roles, strict=True) if its == role)
    text = re.sub(r"(?i)[\s,]+(?:with|or|so|also|as well as|along with|[+&])\s*$", "", text)
    return f"{bare(text)}{':' if text.rstrip().endswith(':') and role == roles[-1] else ''}"


def _roles(pieces: list[str], earlier: Role | None) -> list[Role]:
    roles: list[Role] = []
    for piece in pieces:
        in_a_wish = any(role in (*PARTS, "refusal") for role in roles)
        part = part_named(piece)
        if parts_refused(piece) or cues.HAS_A_PAGE.search(piece):
            roles.append("refusal")
        elif (in_a_wish or _is_a_wish(piece)) and part and not _is_a_job(part, piece, roles):
            roles.append(part)
        elif in_a_wish:
            roles.append(roles[-1] if roles[-1] != "refusal" else "aside")
        else:
            roles.append(_unnamed(piece, earlier))
    return roles


def _is_a_wish(piece: str) -> bool:
    if cues.WANTING.search(piece) or cues.OPENS_WITH_A_PART.match(piece):
        return True
    says_more = values_in(piece) or cues.TROUBLE.search(piece) or WEB_ADDRESS.search(piece)
    return not says_more and bool(cues.ABOUT_SOFTWARE.search(piece))


def _is_a_job(part: Part, piece: str, roles: list[Role]) -> bool:
    """In "an assistant to answer questions and track orders", it is the assistant that tracks."""
    goes_on = roles[-1:] in (["agent"], ["page"])
    return goes_on and part == "tables" and bool(re.match(r"(?i)(track|log|record)\b", piece))


def _unnamed(piece: str, earlier: Role | None) -> Role:
    if cues.GOES_ON.match(piece) and earlier:
        return earlier
    if cues.PRIVATE.search(piece) or cues.PLEASANTRY.fullmatch(piece):
        return "aside"
    if cues.INSTRUCTING.match(piece):
        return "agent"
    if cues.TROUBLE.search(piece):
        return "aside"
    # "We need a deposit of £20" is for visitors to know.
    return "aside" if cues.WANTING.search(piece) and not values_in(piece) else "about"
