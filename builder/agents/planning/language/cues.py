"""The plain signals listed in cues.toml."""

import re
import tomllib
from functools import cache
from pathlib import Path

SECTIONS: dict[str, dict[str, str]] = tomllib.loads(
    Path(__file__).with_suffix(".toml").read_text(encoding="utf-8")
)
LISTS = {name: listed for section in SECTIONS.values() for name, listed in section.items()}


def expression(*names: str) -> str:
    listed = "|".join(one for name in names for one in LISTS[name].split(", "))
    return "(?:" + re.sub(r"<(\w+)>", lambda other: expression(other[1]), listed) + ")"


@cache
def _pattern(names: tuple[str, ...]) -> re.Pattern[str]:
    return re.compile(rf"(?<![\w-]){expression(*names)}(?:(?<!\w)|(?!\w))", re.IGNORECASE)


def find(text: str, *names: str) -> re.Match[str] | None:
    return _pattern(names).search(text.replace("’", "'"))


def find_all(text: str, *names: str) -> list[re.Match[str]]:
    return list(_pattern(names).finditer(text.replace("’", "'")))


def has(text: str, *names: str) -> bool:
    return find(text, *names) is not None


def starts(text: str, *names: str) -> re.Match[str] | None:
    return _pattern(names).match(text.replace("’", "'"))


def opening(text: str, *names: str) -> str | None:
    """The first of these lists that the text begins with."""
    return next((name for name in names if starts(text, name)), None)
