from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING

from builder.records import limits
from builder.records.fields import FIELD_TYPES
from builder.records.formulas import syntax
from builder.records.plan import PlanField, PlanObject
from builder.records.schema import Field, Table
from builder.workspaces.card import words
from builder.workspaces.card.keys import digest
from builder.workspaces.card.samples import Cell, sample_cells, sample_columns
from studio.text import counted, listed

if TYPE_CHECKING:
    from builder.workspaces.card.reading.card import Card

COLOURS = ("blue", "purple", "teal", "amber", "pink", "green", "orange")


@dataclass
class TableCard:
    card: Card
    place: int
    spec: PlanObject
    table: Table  # As it would be built.

    @property
    def name(self) -> str:
        return self.spec.name

    @property
    def section(self) -> str:
        """Lets the page keep this table open through a rename."""
        return digest(self.spec.key or "")

    @property
    def colour(self) -> str:
        return COLOURS[self.place % len(COLOURS)]

    @property
    def icon(self) -> str:
        return "person" if self.spec.is_contact else "table"

    @property
    def size(self) -> str:
        return counted(len(self.spec.fields), "field") if self.spec.fields else ""

    @property
    def caption(self) -> str:
        return " · ".join(filter(None, ["People" if self.spec.is_contact else "", self.size]))

    @property
    def fields(self) -> list[dict[str, object]]:
        return [self._field(place, field) for place, field in enumerate(self.spec.fields)]

    @property
    def additions(self) -> str:
        """What the build gives the table without being asked."""
        paths, title = self.card.draft.paths, self.table.title
        added = [f for f in self.table.fields if paths[f] == ("objects", self.place)]
        extras = [f"a {title.label} field as its title"] if title in added else []
        if messaging := [field.label for field in added if field.messaging]:
            extras.append(f"messaging fields ({', '.join(messaging)})")
        extras += [f"a kanban by {v.group_by.label}" for v in self.table.views if v.group_by]
        return listed(extras)

    @cached_property
    def columns(self) -> list[Field]:
        return sample_columns(self.table, self.spec.sample_rows)

    @cached_property
    def rows(self) -> list[list[Cell]]:
        return [
            sample_cells(self.table, self.columns, row, number, self.card.region)
            for number, row in enumerate(self.spec.sample_rows, start=1)
        ]

    @property
    def has_room_for_a_row(self) -> bool:
        return len(self.rows) < limits.MAX_SAMPLE_ROWS

    @property
    def problems(self) -> list[str]:
        """All but those of its fields, which are shown beside them."""
        return [
            each.message
            for each in self.card.draft.problems
            if each.path[:2] == ("objects", self.place) and each.path[2:3] != ("fields",)
        ]

    @property
    def needs_attention(self) -> bool:
        return any(each.path[:2] == ("objects", self.place) for each in self.card.draft.problems)

    def _field(self, place: int, field: PlanField) -> dict[str, object]:
        return {
            "spec": field,
            "label": words.label_of(field),
            "icon": field.type if field.type in FIELD_TYPES else "question",
            "type": words.type_label(field.type),
            "formula": syntax.pieces(words.formula_with_labels(self.spec, field.formula or "")),
            "source": self.card.table(field.source_object) if field.source_object else None,
            "problems": self.card.problems_at("objects", self.place, "fields", place),
        }
