"""The world's languages, by their names in English."""

import re
from functools import cache

from babel import Locale, localedata

OTHER_NAMES = {"Mandarin": "zh", "Farsi": "fa", "Tagalog": "fil", "Bengali": "bn", "Creole": "ht"}


@cache
def _codes() -> dict[str, str]:
    names = Locale("en").languages.items()
    # Of those with longer codes, most are historical, or are also ordinary words.
    usual = {name: code for code, name in names if len(code) == 2 or code in ("yue", "fil", "hmn")}
    return usual | OTHER_NAMES


def languages_in(text: str) -> list[re.Match[str]]:
    names = "|".join(map(re.escape, sorted(_codes(), key=len, reverse=True)))
    found = re.finditer(rf"\b(?:{names})\b", text, re.IGNORECASE)
    return [one for one in found if one[0].lower() not in ("latin", "twi", "ewe", "interlingua")]


def monday_in(language: str) -> str:
    code = _codes().get(language, "")
    if not code or not localedata.exists(code):
        return ""
    return str(Locale(code).days["stand-alone"]["wide"][0]).partition("-")[0]
