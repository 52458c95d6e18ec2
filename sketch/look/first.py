"""The look that a page starts with."""

import re
import tomllib
from functools import cache
from pathlib import Path

import snowballstemmer

from sketch.look.style import Colour, Style


def first_style(goal: str) -> Style:
    """A style that suits the trade that the goal names, or a plain one."""
    said = _stems(goal)
    words, style = max(_trades(), key=lambda trade: len(trade[0] & said))
    return style if words & said else Style(layout="split")


@cache
def _trades() -> list[tuple[set[str], Style]]:
    listed = tomllib.loads((Path(__file__).parent / "data/first_styles.toml").read_text("utf-8"))
    return [
        (_stems(trade.pop("words")), Style(accent=Colour.from_hex(trade.pop("accent")), **trade))
        for trade in listed.values()
    ]


def _stems(text: str) -> set[str]:
    return set(snowballstemmer.stemmer("english").stemWords(re.findall(r"\w+", text.lower())))
