"""Writing text into cells so that it comes back the same, and never runs as a formula."""

import csv
import re
from collections.abc import Iterable
from contextlib import suppress

NULLS = frozenset({"NULL", "\\N"})  # How databases write an empty value.
RISKY = re.compile(r"'*([=+\-@\t\r＝＋－＠]|(NULL|\\N)\Z)")
# The way to make Excel keep leading zeros.
QUOTED_FORMULA = re.compile(r'="([^"]*)"')


def escape(text: str) -> str:
    return f"'{text}" if RISKY.match(text) else text


def unescape(cell: str) -> str:
    if cell in NULLS:
        return ""
    if cell.startswith("'") and RISKY.match(cell):
        return cell[1:]
    found = QUOTED_FORMULA.fullmatch(cell)
    return found[1].strip() if found else cell


def join_list(items: Iterable[str]) -> str:
    return ", ".join(
        '"' + item.replace('"', '""') + '"' if re.search('[,;"\r\n]', item) else item
        for item in items
    )


def split_list(cell: str) -> list[str]:
    """Items between commas, semicolons or line breaks. An item in quotes may hold those."""
    bare = re.sub('"[^"]*"', "", cell)
    separator = next((each for each in ";\n" if each in bare), ",")
    items = cell.split(separator)
    if '"' in cell and separator != "\n":
        with suppress(csv.Error):
            items = next(csv.reader([cell], delimiter=separator, skipinitialspace=True))
    return [item for item in map(str.strip, items) if item]
