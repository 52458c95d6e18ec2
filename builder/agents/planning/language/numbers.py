"""Amounts and counts in a sentence."""

import re
from dataclasses import dataclass
from decimal import Decimal

from builder.workspaces.planning.language.names import words_of

NUMBER_WORDS = words_of("one two three four five six seven eight nine ten eleven twelve")
CURRENCY = r"[$£€¥₹]|(?:USD|EUR|GBP|CAD|AUD|CHF|dollars?|euros?|pounds?|bucks|quid)\b"
FIGURE = (
    rf"\d{{1,3}}(?:,\d{{3}})+(?:\.\d\d)?|\d{{1,12}}(?:[.,]\d\d?(?!\d))?|"
    rf"\b(?:{'|'.join(NUMBER_WORDS)})\b"
)
QUANTITY = re.compile(
    rf"(?P<before>{CURRENCY})? ?(?P<figure>{FIGURE})(?: ?(?P<after>{CURRENCY}|%|percent\b))?",
    re.IGNORECASE,
)
TIME = re.compile(r"\b\d{1,2}(?::\d\d)? ?[ap]\.?m\b|\b\d{1,2}:\d\d\b", re.IGNORECASE)


@dataclass(frozen=True)
class Quantity:
    value: Decimal
    unit: str  # A currency, "%", or nothing.
    start: int
    end: int

    @property
    def is_money(self) -> bool:
        return self.unit not in ("", "%")


def quantities_in(text: str) -> list[Quantity]:
    return [
        Quantity(
            _value(found["figure"].lower()),
            (found["before"] or found["after"] or "").replace("percent", "%"),
            found.start() + found[0].startswith(" "),
            found.end(),
        )
        for found in QUANTITY.finditer(text)
    ]


def currency_sign(text: str) -> str:
    found = re.search("[$£€¥₹]", text)
    return found[0] if found else "$"


def _value(figure: str) -> Decimal:
    if figure in NUMBER_WORDS:
        return Decimal(NUMBER_WORDS.index(figure) + 1)
    return Decimal(re.sub(r",(?=\d{3})", "", figure).replace(",", "."))
