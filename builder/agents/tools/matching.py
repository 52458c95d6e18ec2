"""When two pieces of text count as the same value."""

import re
import unicodedata

NUMBER_WORDS = (
    *("zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"),
    *("eleven", "twelve", "thirteen", "fourteen", "fifteen", "sixteen", "seventeen", "eighteen"),
    *("nineteen", "twenty"),
)
IGNORED = re.compile(r"[\s\-\u2010-\u2015\u2212]")


def fold(text: str) -> str:
    """The text without its case, spaces and hyphens."""
    return IGNORED.sub("", unicodedata.normalize("NFKC", text)).casefold()


def spoken(name: str) -> str:
    """A tool's or parameter's name as words."""
    return name.replace("_", " ").strip()
