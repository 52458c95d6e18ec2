"""Ranking the published templates against a text."""

from dataclasses import dataclass

from catalog.kinds import Passage, all_kinds, kind_named
from catalog.models import Template
from catalog.ranking.words import WordIndex

NEAR = 0.5


@dataclass(frozen=True)
class Match:
    template: Template
    score: float
    wording: str = ""


def rank(text: str, *, kind: str = "", limit: int | None = None) -> list[Match]:
    if not text.strip():
        return []
    kinds = [kind] if kind else [k.key for k in all_kinds()]
    templates = list(Template.objects.published().filter(kind__in=kinds))
    documents = [
        [
            Passage("name", t.name),
            Passage("summary", t.description),
            *kind_named(t.kind).passages(t),
        ]
        for t in templates
    ]
    matches = map(Match, templates, WordIndex(documents).scores(text))
    return sorted(matches, key=lambda match: -match.score)[:limit]
