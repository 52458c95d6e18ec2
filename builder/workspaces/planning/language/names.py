"""Comparing, finding and forming the names of tables and fields."""

import re
import unicodedata
from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache

import inflection

MAX_NAME_LENGTH = 60
WORD = re.compile(r"[^\W_]+")
UNSPACED = re.compile("[\u3040-\u30ff\u3400-\u9fff]")  # Scripts without spaces between words.
# How the plural differs from the singular, in the languages that have a vocabulary.
PLURAL_ENDINGS = (
    *(("", ending) for ending in ("s", "es", "x", "en", "e", "n", "nen", "nnen", "se")),
    *(("y", "ies"), ("o", "i"), ("e", "i"), ("a", "e"), ("io", "i"), ("ao", "oes"), ("m", "ns")),
    *(
        ("al", "aux"),
        ("al", "ais"),
        ("el", "eis"),
        ("z", "ces"),
        ("f", "ves"),
        ("ied", "ieder"),
        ("ind", "inder"),
        ("uch", "ucher"),
        ("rad", "rader"),
        ("aak", "aken"),
    ),
)
# These would join "car" to "care", so they need a longer stem.
SHORTEST_STEM = {"e": 4, "n": 4, "se": 6}

# Where the library's rules go wrong, and would give "cano", "cooky", "rotum" or "canva".
ONLY_ADDS_S = re.compile(
    r"(canoe|shoe|\btoe|oboe|cookie|brownie|smoothie|hoodie|base|leave)s$", re.I
)
ALREADY_SINGULAR = re.compile(r"([ti]a|canvas|\bgas|atlas|campus|bonus|census|lens|tennis)$", re.I)


@lru_cache(maxsize=4096)
def _fold_character(character: str) -> str:
    return {"’": "'", "_": " "}.get(character) or unicodedata.normalize("NFD", character.lower())[0]


def fold(text: str) -> str:
    """Without case or accents, and of the same length, so that positions carry over."""
    if text.isascii():
        return text.lower().replace("_", " ")
    return "".join(map(_fold_character, text))


def words_of(text: str) -> list[str]:
    return WORD.findall(fold(text))


@lru_cache(maxsize=8192)
def _forms(word: str) -> frozenset[str]:
    plurals = {
        word.removesuffix(one) + many
        for one, many in PLURAL_ENDINGS
        if word.endswith(one) and len(word) >= SHORTEST_STEM.get(many, 3)
    }
    return frozenset({word, inflection.pluralize(word), *plurals})


def is_form_of(word: str, base: str) -> bool:
    return word in _forms(base)


def same_word(one: str, other: str) -> bool:
    return one[:1] == other[:1] and (one in _forms(other) or other in _forms(one))


def same_name(one: str, other: str) -> bool:
    """Equal, apart from case, accents, spacing and number."""
    ours, theirs = words_of(one), words_of(other)
    if not ours or not theirs:
        return one == other
    if len(ours) == len(theirs):
        return all(map(same_word, ours, theirs))
    return same_word("".join(ours), "".join(theirs))


def match_name(name: str, names: Iterable[str]) -> str | None:
    """The one of `names` that `name` stands for, preferring the same spelling."""
    alike = [other for other in names if same_name(name, other)]
    return next((other for other in alike if fold(other) == fold(name)), next(iter(alike), None))


@dataclass(frozen=True)
class Mention:
    name: str
    start: int
    end: int


def mentions(text: str, names: Iterable[str], *, by_last_word: bool = False) -> list[Mention]:
    """Where the text names these things, in order. The longer of two that overlap wins.

    With `by_last_word`, "visit" is enough for "Vet visits" unless another name ends that way.
    """
    spellings = {name: name for name in names}
    if by_last_word:
        ends = {name: words_of(name)[-1] for name in spellings if words_of(name)}
        for name, end in ends.items():
            if sum(same_word(end, other) for other in ends.values()) == 1:
                spellings.setdefault(end, name)
    found = [
        Mention(name, start, end)
        for spelling, name in spellings.items()
        for start, end in _places(text, spelling)
    ]
    kept: list[Mention] = []
    for mention in sorted(found, key=lambda m: (m.start, -m.end)):
        if not kept or mention.start >= kept[-1].end:
            kept.append(mention)
    return kept


def _places(text: str, name: str) -> list[tuple[int, int]]:
    if UNSPACED.search(name):
        return [found.span() for found in re.finditer(re.escape(name), text)]
    wanted, tokens = words_of(name), list(WORD.finditer(fold(text)))
    if not wanted:
        return []
    return [
        (tokens[at].start(), tokens[at + len(wanted) - 1].end())
        for at in range(len(tokens) - len(wanted) + 1)
        if all(same_word(word, tokens[at + n][0]) for n, word in enumerate(wanted))
    ]


def as_written(name: str, text: str) -> str | None:
    """The author's own spelling of a name that the model gave, if the author wrote it at all."""
    found = mentions(text, [name])
    return text[found[0].start : found[0].end] if found else None


def tidy(text: str) -> str:
    """A name fit to show: no quotes or underscores, and a capital to begin with."""
    text = "".join(c for c in text if unicodedata.category(c) not in ("Cc", "Cs") or c.isspace())
    text = " ".join(text.replace("_", " ").split()).strip(" .,;:!?*-–—")
    if len(text) > 1 and text[0] in "\"'“‘«„" and text[-1] in "\"'”’»“":
        text = text[1:-1].strip()
    text = text[:MAX_NAME_LENGTH].strip()
    return text if text[1:2].isupper() else text[:1].upper() + text[1:]


def spaced(name: str) -> str:
    """ "dueDate" as "due date"."""
    return re.sub(
        r"(?<=[a-z]{2})[A-Z](?=[a-z])|(?<=[a-z]{2})(?=ID\b)", lambda at: f" {at[0].lower()}", name
    )


def identifier(label: str, taken: Iterable[str] = ()) -> str:
    """A snake_case name for a label, unlike those already taken."""
    words = WORD.findall(label.lower().replace("'", "").replace("’", ""))
    base = "_".join(words)[: MAX_NAME_LENGTH - 4].strip("_") or "field"
    used = {fold(name) for name in taken}
    names = (base if n == 1 else f"{base}_{n}" for n in range(1, len(used) + 2))
    return next(name for name in names if fold(name) not in used)


def singular(name: str) -> str:
    """English only."""
    head, of, rest = name.partition(" of ")
    if ALREADY_SINGULAR.search(head):
        return name
    return (head[:-1] if ONLY_ADDS_S.search(head) else inflection.singularize(head)) + of + rest


def plural(name: str) -> str:
    """English only."""
    head, of, rest = name.partition(" of ")
    return name if head.lower().endswith("staff") else inflection.pluralize(head) + of + rest


def is_plural(name: str) -> bool:
    return singular(name.lower()) != name.lower()
