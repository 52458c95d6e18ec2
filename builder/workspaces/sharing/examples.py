"""The templates nearest to a brief, for the planner to learn from."""

from dataclasses import dataclass
from functools import cached_property, lru_cache

from builder.records.plan import Plan
from builder.workspaces.sharing.guide import Guide
from builder.workspaces.sharing.reading import KIND, guide_in, plan_in, stored_plan
from catalog.models import Template
from catalog.ranking.search import NEAR, rank

__all__ = ["NEAR", "Example", "Guide", "nearest_examples"]


@dataclass(frozen=True)
class Example:
    """Reading a plan takes a while, and most templates are passed over without it."""

    template: Template
    score: float  # From 0 to 1.

    @property
    def slug(self) -> str:
        return self.template.slug

    @property
    def name(self) -> str:
        return self.template.name

    @cached_property
    def plan(self) -> Plan:
        return plan_in(self.template)

    @property
    def guide(self) -> Guide:
        """Every design shares it, so change nothing in it."""
        return _outline(self.template.body)[0]

    @property
    def tables(self) -> tuple[str, ...]:
        return _outline(self.template.body)[1]

    @property
    def near(self) -> bool:
        """It is about the same trade or the same problem, so its tables are worth adapting."""
        return self.score >= NEAR


@lru_cache(maxsize=256)
def _outline(body: str) -> tuple[Guide, tuple[str, ...]]:
    template = Template(body=body)
    return guide_in(template), tuple(table.name for table in stored_plan(template).objects)


def nearest_examples(text: str, limit: int = 3) -> list[Example]:
    """The best published workspace templates, best first, however far they are."""
    return [Example(match.template, match.score) for match in rank(text, kind=KIND, limit=limit)]
