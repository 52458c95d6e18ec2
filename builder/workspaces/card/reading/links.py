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
        return "" if fold(label) in (target, f"{target}s", f"{target}es") else label

    @property
    def sentence(self) -> str:
        source, target = self.spec.source_object, self.spec.target_object
        has = f"many {target} records" if self.kind == "many" else f"one {target}"
        return f"Each {source} has {has}" + (f", as {self.called}" if self.called else "")

    @property
    def problems(self) -> list[str]:
        return self.card.problems_at("relations", self.place)
