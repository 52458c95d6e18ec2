"""Cutting a phrase where one request may end and another begin."""

import re
from dataclasses import dataclass

from sketch.routing.rules import QUOTATION, bare, rule

JOINT = re.compile(
    r"(?<!\bSt)(?<!\b[DM]r)(?<!\bMrs)[.!?;…]+ "
    r"|, (?:(?:and|but|then|so|plus) )*| [-–—+] | (?:(?:and|but|then|plus) )+",
    re.IGNORECASE,
)
MID_CLAUSE = "(<little_word>|<asking>|<negation>|<edit_verb>)$"


@dataclass(frozen=True)
class Clause:
    text: str
    joint: str = ""

    @property
    def starts_sentence(self) -> bool:
        return not self.joint or self.joint[0] in ".!?;…"


def split(text: str) -> list[Clause]:
    masked = QUOTATION.sub(lambda quoted: "_" * len(quoted[0]), text)
    cuts = [found.span() for found in JOINT.finditer(masked)]
    for found in rule("<opening>").finditer(masked):
        before = masked[: found.start()].rstrip()
        if before[-1:].isalnum() and not rule(MID_CLAUSE).search(before):
            cuts.append((found.start() - 1, found.start()))
    clauses, start, joint = [], 0, ""
    for begin, end in [*sorted(cuts), (len(text), len(text))]:
        if bare(text[start:begin]):
            clauses.append(Clause(text[start:begin], joint))
        start, joint = end, text[begin:end]
    return clauses


def join(clauses: list[Clause]) -> str:
    return "".join((clause.joint if at else "") + clause.text for at, clause in enumerate(clauses))
