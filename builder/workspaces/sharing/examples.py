"""The templates nearest to a brief, for the planner to learn from."""

from dataclasses import dataclass

from builder.records.plan import Plan
from builder.workspaces.sharing.guide import Guide
from builder.workspaces.sharing.reading import KIND, guide_in, plan_in
from catalog.ranking.search import NEAR, rank

__all__ = ["NEAR", "Example", "Guide", "nearest_examples"]


@dataclass(frozen=True)
class Example:
    slug: str
    name: str
    score: float  # From 0 to 1.
    plan: Plan
    guide: Guide

    @property
    def near(self) -> bool:
        """It is about the same trade or the same problem, so its tables are worth adapting."""
        return self.score >= NEAR


def nearest_examples(text: str, limit: int = 3) -> list[Example]:
    """The best published workspace templates, best first, however far they are."""
    return [
        Example(
            slug=match.template.slug,
            name=match.template.name,
            score=match.score,
            plan=plan_in(match.template),
            guide=guide_in(match.template),
        )
        for match in rank(text, kind=KIND, limit=limit)
    ]
