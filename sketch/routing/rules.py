"""The vocabulary and grammar in grammar/*.txt, as regular expressions.

A file holds rules, each headed `[name]`, with one alternative to a line. `<name>` stands for
another rule. A rule matches whole words in any case; a comma may come before any space, and any
apostrophe may be missing, as in dictation. Callers bound the length of what they match.
"""

import re
from functools import cache
from pathlib import Path

WORD = re.compile(r"[\w£$€%&]+(?:['-]\w+)*")
QUOTATION = re.compile(r'"[^"]*"|“[^”]*”')
REFERENCE = re.compile(r"(?<!\?P)<(\w+)>")
# Look-behinds must keep a fixed width, and character classes their meaning.
LOOSENED = re.compile(r"\(\?<[=!][^)]*\)|\[[^]]*\]|(?P<mark>[ ']|\((?!\?))")
LOOSE = {" ": "(?:,? )", "'": "'?", "(": "(?:"}


def read_sections(path: Path) -> dict[str, list[str]]:
    sections: dict[str, list[str]] = {}
    for line in path.read_text("utf-8").splitlines():
        if heading := re.fullmatch(r"\[(\w+)\]", line):
            lines = sections[heading[1]] = []
        elif line and not line.startswith("#"):
            lines.append(line)
    return sections


@cache
def grammar() -> dict[str, list[str]]:
    paths = sorted((Path(__file__).parent / "grammar").glob("*.txt"))
    return {name: lines for path in paths for name, lines in read_sections(path).items()}


@cache
def rule(pattern: str) -> re.Pattern[str]:
    """Compile a pattern in the grammar's notation."""
    start = r"(?:(?<![\w'])|(?='[a-z])|(?=n't))"
    return re.compile(rf"{start}(?:{_expand(pattern)})(?!'?\w)", re.IGNORECASE)


def has(pattern: str, text: str) -> bool:
    return rule(pattern).search(text) is not None


def is_all(pattern: str, text: str) -> bool:
    return rule(pattern).fullmatch(text) is not None


def without(pattern: str, text: str) -> str:
    return " ".join(rule(pattern).sub(" ", text).split())


def words(text: str) -> list[str]:
    return WORD.findall(text.lower())


def words_besides(pattern: str, text: str) -> list[str]:
    return words(without(pattern, text))


def bare(text: str) -> str:
    return text.strip(" ,.;:!?…-–—")


def trimmed(pattern: str, text: str, *, end: str = "") -> str:
    """The text without a run of `pattern` at its start, or of `end` (or `pattern`) at its end."""
    text = bare(text)
    while found := rule(pattern).match(text):
        text = bare(text[found.end() :])
    while found := rule(f"({end or pattern})$").search(text):
        text = bare(text[: found.start()])
    return text


def _expand(pattern: str) -> str:
    loose = LOOSENED.sub(lambda found: LOOSE.get(found["mark"], found[0]), pattern)
    return REFERENCE.sub(lambda found: _named(found[1]), loose)


@cache
def _named(name: str) -> str:
    return f"(?:{'|'.join(_expand(line) for line in grammar()[name])})"
