"""Sorting phrases by their likeness to the examples in examples/*.txt.

This is kernel ridge regression, fitted on first use. Likeness is shared words plus, where the
embedding model is installed, shared meaning.
"""

import math
import threading
from collections import Counter, defaultdict
from functools import cache, lru_cache
from itertools import pairwise
from pathlib import Path

import numpy as np

from sketch.routing.rules import read_sections, rule, words
from studio.engines import embeddings
from studio.engines.vectors import stored_vectors

RIDGE = 0.25
SHARPNESS = 2.0
WORDS_SHARE = 0.4

_fitting = threading.Lock()


def examples(name: str) -> dict[str, list[str]]:
    return read_sections(Path(__file__).parent / f"examples/{name}.txt")


def scores(name: str, text: str) -> dict[str, float]:
    """For each heading in the examples, about 1 if the text belongs under it and 0 if not."""
    with _fitting:
        sorter = _sorter(name, embeddings.available())
    return sorter.scores(text)


def best(name: str, text: str) -> tuple[str, float]:
    return max(scores(name, text).items(), key=lambda item: item[1])


def likeness(one: str, other: str) -> float:
    """0 where there is no embedding model."""
    return float(_vector(one) @ _vector(other)) if embeddings.available() else 0.0


class Sorter:
    def __init__(self, examples: dict[str, list[str]], by_meaning: bool) -> None:
        texts = [text for group in examples.values() for text in group]
        self._labels = list(examples)
        self._size = len(texts)
        self._vectors = stored_vectors([*map(_spoken, texts)]) if by_meaning else None
        self._counts = Counter(feature for text in texts for feature in _features(text))
        self._holders: dict[str, list[tuple[int, float]]] = defaultdict(list)
        for row, text in enumerate(texts):
            for feature, weight in self._weighted(text).items():
                self._holders[feature].append((row, weight))
        kernel = np.array([self._shared_words(text) for text in texts])
        if self._vectors is not None:
            kernel = _blend(kernel, self._vectors @ self._vectors.T)
        wanted = np.repeat(np.eye(len(examples)), [len(group) for group in examples.values()], 0)
        self._weights = np.linalg.solve(kernel + RIDGE * np.eye(self._size), wanted)

    def scores(self, text: str) -> dict[str, float]:
        alike = self._shared_words(text)
        if self._vectors is not None:
            alike = _blend(alike, self._vectors @ _vector(text))
        return dict(zip(self._labels, (alike @ self._weights).tolist(), strict=True))

    def _weighted(self, text: str) -> dict[str, float]:
        rarity = {f: math.log(self._size / (1 + self._counts[f])) for f in _features(text)}
        length = math.hypot(*rarity.values()) or 1
        return {feature: weight / length for feature, weight in rarity.items()}

    def _shared_words(self, text: str) -> np.ndarray:
        alike = [0.0] * self._size
        for feature, weight in self._weighted(text).items():
            for row, other in self._holders.get(feature, ()):
                alike[row] += weight * other
        return np.array(alike)


@cache
def _sorter(name: str, by_meaning: bool) -> Sorter:
    return Sorter(examples(name), by_meaning)


def _blend(shared_words: np.ndarray, cosines: np.ndarray) -> np.ndarray:
    return WORDS_SHARE * shared_words + (1 - WORDS_SHARE) * np.exp(SHARPNESS * (cosines - 1))


def _features(text: str) -> set[str]:
    said = [word.replace("'", "") for word in words(rule("<negation>").sub("not", text))]
    return {*said, *(" ".join(pair) for pair in pairwise(["^", *said, "$"]))}


def _spoken(text: str) -> str:
    """Capitals and punctuation tell typing from dictation, not one meaning from another."""
    return " ".join(words(text))


@lru_cache(maxsize=1024)
def _vector(text: str) -> np.ndarray:
    return embeddings.embed([_spoken(text)])[0]
