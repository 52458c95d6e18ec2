"""Numeric limits that the runtime can hold a tool to."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from decimal import Decimal

from builder.agents.planning.language import cues
from builder.agents.planning.language.meaning import stems
from builder.agents.planning.language.numbers import Quantity, quantities_in
from builder.agents.planning.language.sentences import clauses_of
from builder.workspaces.planning.language.names import words_of

# "Pause it for up to 3 months" is a length that a customer chooses; "up to 2 days before" is not.
LASTING = re.compile(r"\b(for|by) (\S+ ){1,3}$", re.IGNORECASE)
LENGTH = re.compile(
    r"(hour|day|week|month|year)s?\b(?! (before|after|ahead|ago|from|of|in advance|old|late))",
    re.IGNORECASE,
)


@dataclass(frozen=True)
class Limit:
    most: Decimal
    of: str  # The parameter that it bounds.
    before: str  # The words that lead up to it, which say what is limited.
    after: str

    @property
    def is_length(self) -> bool:
        return bool(LENGTH.match(self.of.removeprefix("number_of_")))


def limits_in(text: str) -> Iterator[Limit]:
    for clause in clauses_of(text):
        start = 0
        for quantity in quantities_in(clause):
            before, after = clause[start : quantity.start], clause[quantity.end :].strip()
            most = _most(quantity, before, after, text)
            if most is not None and (name := _counted(quantity, before, after)):
                yield Limit(most, name, before, after)
                start = quantity.end


def _most(quantity: Quantity, before: str, after: str, sentence: str) -> Decimal | None:
    lead = " ".join(before.split()[-5:])
    step = Decimal("0.01") if quantity.is_money else 1
    if cues.has(lead, "at_most") or after.startswith(
        ("or less", "or fewer", "or under", "max", "tops", "at most")
    ):
        return quantity.value
    if cues.has(lead, "under") and not cues.has(before, "forbids"):
        return quantity.value - step
    # "Free delivery over $50" limits nothing: what is over must be refused or passed on.
    if cues.has(sentence, "approval"):
        if cues.has(lead, "over"):
            return quantity.value
        if after.startswith(("or more", "+", "and over", "and up")):
            return quantity.value - step
    return None


def _counted(quantity: Quantity, before: str, after: str) -> str | None:
    if quantity.unit:
        return "amount" if quantity.is_money else "percent"
    if cues.starts(after, "period"):
        length = LENGTH.match(after) if LASTING.search(before) else None
        return f"number_of_{length[1].lower()}s" if length else None
    if cues.starts(after, "party") or cues.has(" ".join(before.split()[-6:]), "party"):
        return "party_size"
    noun = next(iter(words_of(after)), "")
    if (
        noun.isascii()
        and noun.isalpha()
        and noun.endswith("s")
        and stems(noun)
        and noun not in ("needs", "goes", "requires")
    ):
        return f"number_of_{noun[:30]}"
    return "amount" if cues.has(before, "refund", "pay") else None
