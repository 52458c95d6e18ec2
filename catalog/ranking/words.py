"""Matching by words. A word counts for more the fewer templates use it."""

import math
import re
import unicodedata
from collections import Counter
from collections.abc import Sequence
from functools import lru_cache

import snowballstemmer

from catalog.kinds import Passage

WORD = re.compile(r"[^\W\d_]{2,}")
ROLE_WEIGHTS = {
    "name": 1.0,
    "audience": 1.0,
    "part": 0.6,
    "summary": 0.5,
    "problem": 0.4,
    "detail": 0.2,
}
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
    app better build business company create help keep know like little make manage need please run
    see simple small software spreadsheet system tell track tracker try use want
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


class WordIndex:
    def __init__(self, documents: Sequence[Sequence[Passage]]) -> None:
        self.weights = [_weights(passages) for passages in documents]
        users = Counter(stem for weights in self.weights for stem in weights)
        total = len(documents) + 1
        self.rarity = {s: math.log(total / n) / math.log(total) for s, n in users.items()}

    def scores(self, text: str) -> list[float]:
        asked = stems(text)
        return [
            1 - math.exp(-sum(weights[s] * self.rarity[s] for s in asked & weights.keys()))
            for weights in self.weights
        ]


def _weights(passages: Sequence[Passage]) -> dict[str, float]:
    weights: dict[str, float] = {}
    for passage in passages:
        for stem in stems(passage.text):
            weights[stem] = max(weights.get(stem, 0), ROLE_WEIGHTS[passage.role])
    return weights
