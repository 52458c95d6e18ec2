"""Ranking the published templates against a text, by words and, where it can, by meaning."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

from catalog.kinds import kind_named
from catalog.models import Template
from catalog.ranking.index import Index, current_index
from catalog.ranking.meaning import pieces_of
from catalog.ranking.words import stems
from studio.text import UNSTORABLE

# At this score, a template is as likely as not to be about the same trade or the same problem.
NEAR = 0.5
LONGEST_TEXT = 4_000


@dataclass(frozen=True)
class Blend:
    """Turns evidence into a score. tests/benchmarks/suggestions.py measures a change to it."""

    weights: Sequence[float]
    enough: float  # The weighted evidence that scores NEAR.

    def score(self, evidence: Sequence[float]) -> float:
        total = sum(weight * value for weight, value in zip(self.weights, evidence, strict=True))
        return 1 / (1 + math.exp(self.enough - total))


# The evidence: words in common and the best phrase; then audience, purpose and gist.
BY_WORDS = Blend((4.2, 0.5), enough=2.1)
BY_WORDS_AND_MEANING = Blend((2.4, 0.1, 2.8, 2.2, 2.5), enough=3.8)


@dataclass(frozen=True)
class Match:
    template: Template
    score: float  # From 0 to 1.
    wording: str = ""


def rank(text: str, *, kind: str = "", limit: int | None = None) -> list[Match]:
    """Published templates, best first, however far they are. An empty text has none."""
    text = UNSTORABLE.sub(" ", text).strip()[:LONGEST_TEXT]
    if not text.strip():
        return []
    kind = kind and kind_named(kind).key
    index = current_index()
    scores = _scores(index, text)
    wanted = [pk for pk, entry in index.entries.items() if kind in ("", entry.kind)]
    best = sorted(wanted, key=lambda pk: -scores[pk])[:limit]
    found = Template.objects.published().defer("body").in_bulk(best)
    for pk, template in found.items():
        template.body = index.entries[pk].body
    return [Match(found[pk], scores[pk], index.entries[pk].wording) for pk in best if pk in found]


def _scores(index: Index, text: str) -> dict[int, float]:
    # "I need a system for my business" is a little like every template, and means none of them.
    pieces = pieces_of(text) if index.by_meaning and stems(text) else None
    scores = {}
    for (pk, entry), words in zip(index.entries.items(), index.words.evidence(text), strict=True):
        if pieces is None or entry.meaning is None:
            scores[pk] = BY_WORDS.score(words)
        else:
            scores[pk] = BY_WORDS_AND_MEANING.score([*words, *entry.meaning.evidence(pieces)])
    return scores
