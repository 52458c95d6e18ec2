"""The templates' commonest words in other languages. A small model translates them badly."""

import csv
from functools import cache
from pathlib import Path

from builder.workspaces.planning.language.names import mentions

FILE = Path(__file__).with_suffix(".csv")


@cache
def glossary(language: str) -> dict[str, str]:
    """Words of the language, by their English."""
    with FILE.open(encoding="utf-8", newline="") as file:
        return {row["en"]: row[language] for row in csv.DictReader(file) if language in row}


def english_in(text: str, language: str) -> list[str]:
    """The English for the glossary's words in the text. Trades are in lower case."""
    english = {theirs: ours for ours, theirs in reversed(glossary(language).items())}
    return list(dict.fromkeys(english[found.name] for found in mentions(text, english)))
