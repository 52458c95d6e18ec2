"""The words that code recognises, read from one file for each language."""

import re
import tomllib
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

from builder.workspaces.planning.language.names import (
    UNSPACED,
    fold,
    is_form_of,
    words_of,
)

FOLDER = Path(__file__).parent / "words"
ENGLISH = "en"
UNKNOWN = "und"
NOTHING = "(?!)"


@cache
def _file(language: str) -> dict[str, Any]:
    path = FOLDER / f"{language}.toml"
    return tomllib.loads(path.read_text(encoding="utf-8")) if path.exists() else {}


@cache
def _languages() -> list[str]:
    """English first, so that it wins a tie."""
    return sorted(
        (path.stem for path in FOLDER.glob("*.toml")), key=lambda code: (code != ENGLISH, code)
    )


@cache
def _own_phrases(language: str, key: str) -> tuple[str, ...]:
    section, _, name = key.rpartition(".")
    listed = _file(language).get(section or "grammar", {}).get(name, "")
    return tuple(" ".join(fold(phrase).split()) for phrase in listed.split(",") if phrase.strip())


def _expression(phrase: str) -> str:
    if UNSPACED.search(phrase):
        return re.escape(phrase)
    before = r"(?<![\w])" if phrase[0].isalnum() else ""
    after = r"(?![\w]|'\w)" if phrase[-1].isalnum() else ""
    return before + r"[\s-]+".join(map(re.escape, phrase.split())) + after


@cache
def _pattern(language: str, keys: tuple[str, ...]) -> re.Pattern[str]:
    phrases = {phrase for key in keys for phrase in Words(language).phrases(key)}
    longest_first = sorted(phrases, key=lambda phrase: (-len(phrase), phrase))
    return re.compile("|".join(map(_expression, longest_first)) or NOTHING)


@dataclass(frozen=True)
class Words:
    """One language's vocabulary, with English beside it: people mix the two.

    A key is a name in the file's grammar section, or "section.name".
    """

    language: str

    @property
    def english(self) -> bool:
        return self.language == ENGLISH

    def setting(self, name: str) -> Any:
        return _file(self.language).get(name, _file(ENGLISH)[name])

    def say(self, name: str, otherwise: str | None = None) -> str:
        """One of the few words that code itself puts into a plan."""
        own = _file(self.language).get("say", {}).get(name, otherwise)
        return str(_file(ENGLISH)["say"][name] if own is None else own)

    def join(self, items: list[str]) -> str:
        last = _file(self.language).get("say", {}).get("and")
        if len(items) < 2 or not last:
            return ", ".join(items)
        return f"{', '.join(items[:-1])} {last} {items[-1]}"

    def section(self, name: str) -> list[str]:
        return list(_file(ENGLISH)[name])

    def phrases(self, key: str) -> tuple[str, ...]:
        own = _own_phrases(self.language, key)
        return own if self.english else own + _own_phrases(ENGLISH, key)

    def find_all(self, text: str, *keys: str) -> list[re.Match[str]]:
        return list(_pattern(self.language, keys).finditer(fold(text)))

    def find(self, text: str, *keys: str) -> re.Match[str] | None:
        return _pattern(self.language, keys).search(fold(text))

    def starts(self, text: str, *keys: str) -> re.Match[str] | None:
        return _pattern(self.language, keys).match(fold(text))

    def is_a(self, text: str, *keys: str) -> bool:
        return bool(_pattern(self.language, keys).fullmatch(fold(text).strip()))

    def without_leading(self, text: str, *keys: str) -> str:
        text = text.strip()
        while found := self.starts(text, *keys):
            text = text[found.end() :].lstrip(" ,")
        return text

    def without_trailing(self, text: str, *keys: str) -> str:
        text = text.strip()
        while (found := self.find_all(text, *keys)) and found[-1].end() == len(text):
            text = text[: found[-1].start()].rstrip(" ,")
        return text

    def trimmed(self, text: str, *keys: str) -> str:
        return self.without_trailing(self.without_leading(text, *keys), *keys)

    def split(self, text: str, *keys: str) -> list[str]:
        edges = [0, *(at for found in self.find_all(text, *keys) for at in found.span()), len(text)]
        return [text[start:end].strip() for start, end in zip(edges[::2], edges[1::2], strict=True)]

    def classify(self, name: str, section: str) -> str | None:
        """The list in a section that holds this name, or else the word that heads it."""
        for candidate in self._heads(name):
            if found := _lookup(self.language, section, candidate):
                return found
        return _lookup_ending(self.language, section, "".join(words_of(name)))

    def classify_exactly(self, name: str, section: str) -> str | None:
        return _lookup(self.language, section, tuple(words_of(name)))

    def _heads(self, name: str) -> Iterable[tuple[str, ...]]:
        whole = tuple(words_of(name))
        yield whole
        yield whole[-2:]  # A set phrase, as in "sheets on hand".
        main = words_of(self.split(name, "preposition")[0]) or words_of(name)
        endings = [tuple(main[at:]) for at in range(len(main))]
        beginnings = [tuple(main[:at]) for at in range(len(main), 0, -1)]
        yield from beginnings + endings if self.setting("head_first") else endings


@cache
def _index(language: str, section: str) -> dict[str, list[tuple[list[str], str]]]:
    """Each phrase of a section with the name of its list, by its first letter."""
    index: dict[str, list[tuple[list[str], str]]] = {}
    # A language with no vocabulary still shares words, such as "telefon", with its neighbours.
    for source in _languages() if language == UNKNOWN else dict.fromkeys([language, ENGLISH]):
        for name in _file(source).get(section, {}):
            for phrase in _own_phrases(source, f"{section}.{name}"):
                index.setdefault(phrase[0], []).append((words_of(phrase), name))
    return index


def _lookup(language: str, section: str, wanted: tuple[str, ...]) -> str | None:
    entries = _index(language, section).get(wanted[0][0], []) if wanted else []
    alike = [
        (tuple(phrase) != wanted, name)
        for phrase, name in entries
        if len(phrase) == len(wanted) and all(map(is_form_of, wanted, phrase))
    ]
    return min(alike, key=lambda entry: entry[0])[1] if alike else None


def _lookup_ending(language: str, section: str, word: str) -> str | None:
    """For languages that write compounds as one word: "Geburtsdatum" ends in "datum"."""
    if not Words(language).setting("compounds"):
        return None
    shortest = 1 if UNSPACED.search(word) else 4
    endings = (word[at:] for at in range(1, len(word) - shortest + 1))
    return next(filter(None, (_lookup(language, section, (end,)) for end in endings)), None)


@cache
def _known_words(language: str) -> frozenset[str]:
    return frozenset(
        word
        for section, lists in _file(language).items()
        if isinstance(lists, dict)
        for name in lists
        for phrase in _own_phrases(language, f"{section}.{name}")
        for word in words_of(phrase)
    )


def words_for(text: str) -> Words:
    """The vocabulary that knows most of the text's words."""
    if UNSPACED.search(text) and len(UNSPACED.findall(text)) * 5 > len(text):
        return Words("ja" if re.search("[\u3040-\u30ff]", text) else "zh")
    seen = [word for word in words_of(text[:4000]) if word.isalpha()]
    scores = {
        language: sum(
            bool({word, word.removesuffix("s")} & _known_words(language)) for word in seen
        )
        for language in _languages()
    }
    best = max(scores, key=lambda language: scores[language])
    foreign = not text.isascii() and scores[best] * 4 < len(seen)
    return Words(UNKNOWN if foreign else best)
