"""A tile is one question about one table. It is stored with slugs, which no rename changes."""

from __future__ import annotations

import hashlib
from dataclasses import astuple, dataclass

from builder.records import saved_views
from builder.records.names import records_of
from builder.records.querying import Query
from builder.records.schema import Field, Schema, Table, View
from studio.errors import Invalid
from studio.text import quoted

KINDS = {
    "number": "One figure",
    "split": "A bar for each choice",
    "months": "A bar for each month",
    "top": "The largest",
    "due": "What is due",
}
HOWS = ("sum", "average")


@dataclass(frozen=True)
class Tile:
    kind: str
    object: str
    field: str = ""  # The amount. With none, records are counted.
    by: str = ""  # The choice, link or date.
    how: str = "sum"
    view: int | None = None  # Only the records that this saved view shows.
    title: str = ""

    @property
    def id(self) -> str:
        return hashlib.sha256(repr(astuple(self)).encode()).hexdigest()[:12]

    def question(self, schema: Schema) -> Question:
        """Raises `Invalid` if it does not fit the workspace, or no longer does."""
        table = next((each for each in schema.tables if each.slug == self.object), None)
        if table is None:
            raise Invalid(f"This workspace has no table {quoted(self.object)}.")
        view = next((each for each in table.views if each.id == self.view), None)
        if self.view is not None and view is None:
            raise Invalid(f"{quoted(table.name)} has no view {quoted(self.view)}.")
        amount = _among(
            table, self.field, amounts(table, self.kind), "an amount", self.kind == "top"
        )
        offered = groupings(table, self.kind)
        needs_by = self.kind in ("split", "months", "due")
        what = "a choice, a checkbox or a link" if self.kind == "split" else "a date"
        return Question(self, table, amount, _among(table, self.by, offered, what, needs_by), view)


@dataclass(frozen=True)
class Question:
    tile: Tile
    table: Table
    amount: Field | None
    by: Field | None
    view: View | None

    @property
    def query(self) -> Query:
        return saved_views.query_of(self.view) if self.view else Query(self.table)

    @property
    def title(self) -> str:
        if self.tile.title:
            return self.tile.title
        by = self.by.label if self.by else ""
        what = self.amount.label if self.amount else records_of(self.table.name)
        if self.amount and self.tile.how == "average" and self.tile.kind != "top":
            what = f"{what}, on average"
        titles = {"split": f" by {by}", "months": " by month", "top": ", largest first"}
        return by if self.tile.kind == "due" else what + titles.get(self.tile.kind, "")

    @property
    def source(self) -> str:
        dated = self.by.label if self.by and self.tile.kind == "months" else ""
        table = self.table.name if self.amount or self.tile.title or self.tile.kind == "due" else ""
        return " · ".join(filter(None, [table, self.view.name if self.view else "", dated]))


def amounts(table: Table, kind: str) -> list[Field]:
    keys = () if kind == "due" else ("number", "currency", "percent", "rating")
    return [field for field in table.fields if field.kind.key in keys]


def groupings(table: Table, kind: str) -> list[Field]:
    if kind == "split":
        return [f for f in table.columns if f.target or _has_few_values(f)]
    keys = ("date", "datetime") if kind in ("months", "due") else ()
    return [field for field in table.fields if field.kind.key in keys]


def _has_few_values(field: Field) -> bool:
    return field.kind.key in ("select", "checkbox") or (
        field.kind.key == "text" and field.read_only
    )


def _among(table: Table, slug: str, offered: list[Field], what: str, needed: bool) -> Field | None:
    if not slug and needed:
        raise Invalid(f"This tile needs {what}.")
    if slug and table.field(slug) not in offered:
        raise Invalid(f"{quoted(table.field(slug).label)} is not {what} that this tile can use.")
    return table.field(slug) if slug else None
