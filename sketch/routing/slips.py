"""Mending hastily typed words about the look: a letter left out, or two that changed places."""

import re
from functools import cache
from pathlib import Path

from sketch.look.names import named_colours

LOOK_GRAMMAR = Path(__file__).parent / "grammar" / "look.txt"
SHORTEST = 6  # A slip in a shorter word is too often another word.


def mended(text: str) -> str:
    return re.sub(r"\b[a-z]+\b", lambda word: _slips().get(word[0], word[0]), text)


@cache
def _slips() -> dict[str, str]:
    """The first and last letters stay, or "right" would be "bright", and a singular a plural."""
    grammar = re.sub(r"<\w+>|^[#\[].*", " ", LOOK_GRAMMAR.read_text("utf-8"), flags=re.MULTILINE)
    known = {*re.findall("[a-z]+", grammar), *named_colours()}
    known |= {f"{word.removesuffix('e')}er" for word in known}
    slips = {}
    for word in sorted(each for each in known if len(each) >= SHORTEST and each.isalpha()):
        for at in range(1, len(word) - 1):
            slips[word[:at] + word[at + 1 :]] = word
            slips[word[:at] + word[at + 1] + word[at] + word[at + 2 :]] = word
    return {slip: word for slip, word in slips.items() if slip not in known}
