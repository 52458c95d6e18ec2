"""Noticing that an author writes amounts in another currency than the one they will be shown in."""

import unicodedata
from collections.abc import Iterable

from babel.numbers import get_currency_symbol

from builder.records.plan import Plan
from builder.records.region import Region

CENT = "¢"


def foreign_signs(texts: Iterable[str], plan: Plan, region: Region) -> list[str]:
    """The currency signs in the texts that the plan's money fields would not show."""
    if not any(field.type == "currency" for table in plan.objects for field in table.fields):
        return []
    # A locale may spell a currency out where English has its sign: "USD" in Mexico, for "$".
    symbols = [get_currency_symbol(region.currency, locale) for locale in (region.locale, "en")]
    own = _signs("".join([CENT, *symbols]))
    return [sign for sign in _signs(" ".join(texts)) if sign not in own]


def _signs(text: str) -> list[str]:
    characters = dict.fromkeys(unicodedata.normalize("NFKC", text))
    return [each for each in characters if unicodedata.category(each) == "Sc"]
