"""The type `auto`: which kind of design a brief asks for. It needs no language model."""

import math
import re
from collections import Counter
from functools import cache, lru_cache
from typing import TYPE_CHECKING

import snowballstemmer

from studio.conversations.kinds import DesignKind
from studio.conversations.offering import offered_kinds
from studio.engines import embeddings
from studio.errors import Forbidden, Invalid

if TYPE_CHECKING:
    import numpy as np

AUTO = "auto"
NEAREST = 3  # How many of a kind's briefs are compared with the author's.
WORDS_WEIGHT = 0.05


def choose_kind(brief: str) -> DesignKind:
    """The kind with the most similar briefs, or the first on Home if nothing tells them apart."""
    if not brief:
        raise Invalid("Describe what you need, so that a type of design can be chosen for it.")
    if not (kinds := offered_kinds()):
        raise Forbidden("Every type of design is switched off.", code="switched_off")
    if plain := next((kind for kind in kinds if kind.asked_for(brief)), None):
        return plain
    kinds = [kind for kind in kinds if kind.fits] or kinds
    briefs = tuple(_briefs(kind) for kind in kinds)
    scores = [WORDS_WEIGHT * score for score in _by_words(brief, briefs)]
    if embeddings.available():
        [vector] = embeddings.embed([brief])
        for index, typical in enumerate(briefs):
            nearest = sorted(_vectors(typical) @ vector)[-NEAREST:]
            scores[index] += sum(nearest) / len(nearest)
    return kinds[scores.index(max(scores))]


def _briefs(kind: DesignKind) -> tuple[str, ...]:
    return (f"{kind.label}: {kind.summary}", *kind.fits)


@cache
def _vectors(briefs: tuple[str, ...]) -> "np.ndarray":
    return embeddings.embed(briefs)


def _by_words(brief: str, kinds: tuple[tuple[str, ...], ...]) -> list[float]:
    """A word counts for a kind that uses it often, as far as the other kinds do not."""
    counts = [Counter(stem for text in briefs for stem in _stems(text)) for briefs in kinds]
    everywhere = sum(counts, Counter())
    said = _stems(brief) & everywhere.keys()
    return [
        sum(math.log1p(count[stem]) * (count[stem] / everywhere[stem]) ** 2 for stem in said)
        for count in counts
    ]


@lru_cache(maxsize=512)  # The typical briefs are asked for every time.
def _stems(text: str) -> frozenset[str]:
    words = re.findall(r"[^\W\d_]{3,}", text.casefold())
    return frozenset(snowballstemmer.stemmer("english").stemWords(words))
