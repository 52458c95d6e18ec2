"""Matching by meaning. Texts are compared in pieces, so that one telling clause is not drowned."""

import math
import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from catalog.kinds import Passage
from catalog.ranking.words import stems
from studio.engines import embeddings
from studio.engines.vectors import stored_vectors

CLAUSE_END = re.compile(r"[.!?;:,]\s+|\n+| (?:and|but|because) ")
MAX_CLAUSES = 20


@dataclass(frozen=True)
class Meaning:
    """One template's embeddings."""

    audiences: np.ndarray  # Its name, and each of those whom it is for.
    purposes: np.ndarray  # Its summaries, and each problem that it solves.
    gist: np.ndarray

    @classmethod
    def of(cls, passages: Sequence[Passage]) -> "Meaning":
        who = [passage.text for passage in passages if passage.role in ("name", "audience")]
        why = [passage.text for passage in passages if passage.role in ("summary", "problem")]
        vectors = stored_vectors([*who, *(why or who)])
        audiences, purposes = vectors[: len(who)], vectors[len(who) :]
        gist = audiences.mean(axis=0) + purposes.mean(axis=0)
        return cls(audiences, purposes, gist / np.linalg.norm(gist))

    def evidence(self, pieces: np.ndarray) -> tuple[float, float, float]:
        """The likeness of the nearest audience, of the nearest purpose, and of the whole."""
        return (
            float((pieces @ self.audiences.T).max()),
            float((pieces @ self.purposes.T).max()),
            float(pieces[0] @ self.gist),
        )


def pieces_of(text: str) -> np.ndarray:
    """The embedding of the whole text, then of each clause that says something."""
    clauses = [clause.strip() for clause in CLAUSE_END.split(text) if stems(clause)]
    together = math.ceil(len(clauses) / MAX_CLAUSES) or 1
    pieces = [", ".join(clauses[i : i + together]) for i in range(0, len(clauses), together)]
    return np.array([_vector(piece) for piece in [text, *pieces]])


@lru_cache(maxsize=500)
def _vector(text: str) -> np.ndarray:
    """While someone types, only the last clause is new."""
    return embeddings.embed([text])[0]
