"""Matching by words. A word counts for more the fewer templates use it."""

import math
import re
import unicodedata
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache

import snowballstemmer

from catalog.kinds import Passage

WORD = re.compile(r"[^\W_]&[^\W_]|[^\W_]{2,}")  # "B&B" is one word.
ROLE_WEIGHTS = {
    "name": 1.5,
    "audience": 1.0,
    "part": 0.7,
    "summary": 0.5,
    "problem": 0.5,
    "detail": 0.2,
}
HALF_STRENGTH = 0.5  # A word with this much weight is half as telling as one can be.
LENGTH_DISCOUNT = 0.3  # A long text meets more words by chance.
SHORTEST_ROOT = 4
RELATIVE_STRENGTH = 0.6  # Of "barber" for "barbershop".
LONE_STRENGTH = 0.6  # Of a word that nothing else in the text bears out.
# Grammar, and what anyone might say when asking for software, whatever their trade.
EMPTY_WORDS = """
    about after again all also always am an and another any anything are around as at be because
    been before being both but by can cannot could did do does doing don done each else even ever
    every everything few for from get go got had has have he her here him his how if in into is it
    its just ll lot many me more most much my never no nobody not nothing now of off often on once
    one only or other our out over own re really same she should so some someone something still
    such than that the their them then there these they thing this those though three through to
    too two under until up us ve very was way we well were what when where whether which while who
    whom whose why will with without would yet you your
    app better build business company create help keep know like little make manage need organise
    organize please run see simple small software spreadsheet system tell track tracker try use want
"""


@lru_cache(maxsize=50_000)
def _stem(word: str) -> str:
    # A stemmer holds state, so threads cannot share one.
    return snowballstemmer.stemmer("english").stemWord(word)


EMPTY_STEMS = frozenset(map(_stem, EMPTY_WORDS.split()))


def plain(text: str) -> str:
    """The text without case or accents."""
    letters = unicodedata.normalize("NFKD", text.casefold())
    return "".join(letter for letter in letters if not unicodedata.combining(letter))


def stems(text: str) -> set[str]:
    return {_stem(word[:40]) for word in WORD.findall(plain(text))} - EMPTY_STEMS


@dataclass(frozen=True)
class Vocabulary:
    """One template's words."""

    strengths: dict[str, float]  # From 0 to 1, by where and how often each is used.
    phrases: list[set[str]]  # Its name, and each of those whom it is for.

    @classmethod
    def of(cls, passages: Sequence[Passage]) -> "Vocabulary":
        weights: dict[str, float] = defaultdict(float)
        phrases = []
        for passage in passages:
            found, weight = stems(passage.text), ROLE_WEIGHTS[passage.role]
            if found and passage.role in ("name", "audience"):
                phrases.append(found)
                weight /= math.sqrt(len(found))
            for stem in found:
                weights[stem] += weight
        return cls({s: w / (w + HALF_STRENGTH) for s, w in weights.items()}, phrases)


class WordIndex:
    def __init__(self, vocabularies: Sequence[Vocabulary]) -> None:
        self._vocabularies = vocabularies
        uses: dict[str, list[float]] = defaultdict(list)
        for vocabulary in vocabularies:
            for stem, strength in vocabulary.strengths.items():
                uses[stem].append(strength)
        # A passing mention in one template hardly makes another's main word less rare.
        total = len(vocabularies) + 1
        self._rarity = {
            stem: math.log(total * max(strengths) / sum(strengths), total)
            for stem, strengths in uses.items()
        }
        self._by_root: dict[str, list[str]] = defaultdict(list)
        for stem in uses:
            if len(stem) >= SHORTEST_ROOT:
                self._by_root[stem[:SHORTEST_ROOT]].append(stem)

    def evidence(self, text: str) -> list[tuple[float, float]]:
        """For each template: the weight of the words in common, and of its best phrase."""
        asked = stems(text)
        met = self._known_forms(asked)
        return [self._weigh(words, met, len(asked)) for words in self._vocabularies]

    def _weigh(self, words: Vocabulary, met: dict[str, float], length: int) -> tuple[float, float]:
        common = [met[stem] * words.strengths[stem] for stem in met if stem in words.strengths]
        if not (total := sum(common)):
            return 0, 0
        phrase = max((self._phrase_weight(phrase, met) for phrase in words.phrases), default=0)
        if length > 1:
            # "A diary of my dreams" has one word in common with appointments, and only by chance.
            strongest = max(common)
            support = min(1, max(phrase, 2 * (total - strongest) / strongest))
            total -= strongest * (1 - LONE_STRENGTH) * (1 - support)
        return total / length**LENGTH_DISCOUNT, phrase

    def _known_forms(self, asked: set[str]) -> dict[str, float]:
        """The rarity of each word that is known, and of the relatives of each that is not."""
        met = {stem: self._rarity[stem] for stem in sorted(asked) if stem in self._rarity}
        for stem in sorted(asked - met.keys()):
            for other in self._by_root.get(stem[:SHORTEST_ROOT], ()):
                if stem.startswith(other) or other.startswith(stem) or stem[:6] == other[:6]:
                    met.setdefault(other, self._rarity[other] * RELATIVE_STRENGTH)
        return met

    def _phrase_weight(self, phrase: set[str], met: dict[str, float]) -> float:
        """All of "driving school" says far more than twice what "school" does."""
        found = math.fsum(met.get(stem, 0) for stem in phrase)
        whole = math.fsum(self._rarity[stem] for stem in phrase)
        return (found / whole) ** 2 * min(found, 1.5)
