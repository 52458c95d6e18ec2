from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING

from builder.records.names import fold
from builder.records.plan import PlanRelation
from builder.workspaces.card import words

if TYPE_CHECKING:
    from builder.workspaces.card.reading.card import Card
    from builder.workspaces.card.reading.tables import TableCard


@dataclass
class LinkCard:
    card: Card
    place: int
    spec: PlanRelation

    @property
    def source(self) -> TableCard | None:
        return self.card.table(self.spec.source_object)

    @property
    def target(self) -> TableCard | None:
        return self.card.table(self.spec.target_object)

    @property
    def kind(self) -> str:
        return "many" if self.spec.relation_type == "hasMany" else "one"

    @property
    def called(self) -> str:
        """Its label, unless that only repeats the name of the table that it leads to."""
        label, target = words.label_of(self.spec), fold(self.spec.target_object)
        shorter, longer = sorted((fold(label), target), key=len)
        return "" if longer in (shorter, f"{shorter}s", f"{shorter}es") else label

    @property
    def after_source(self) -> str:
        return _one_of(self.spec.source_object)

    @property
    def after_target(self) -> str:
        return " records" if self.kind == "many" else _one_of(self.spec.target_object)

    @property
    def sentence(self) -> str:
        source = self.spec.source_object + self.after_source
        has = f"{self.kind} {self.spec.target_object}{self.after_target}"
        return f"Each {source} has {has}" + (f", as {self.called}" if self.called else "")

    @property
    def problems(self) -> list[str]:
        return self.card.problems_at("relations", self.place)


def _one_of(table: str) -> str:
    """What lets a name that may be a plural follow "each" or "one"."""
    return " record" if table.endswith("s") else ""
