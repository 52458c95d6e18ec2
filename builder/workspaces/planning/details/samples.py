"""Sample rows for one table, linked to the rows of the tables before it."""

import re
from dataclasses import dataclass
from typing import Any

from django.utils import timezone

from builder.records.plan import PlanField, PlanObject, SampleValue
from builder.workspaces.planning import asks
from builder.workspaces.planning.details.values import Inventor, pasted
from builder.workspaces.planning.interface import Proposal
from builder.workspaces.planning.language.names import mentions, tidy
from builder.workspaces.planning.language.nouns import as_one
from builder.workspaces.planning.language.vocabulary import Words
from studio.engines.session import ModelSession

Row = dict[str, SampleValue]

FEWEST_ROWS, USUAL_ROWS, MOST_ROWS = 3, 4, 5
MOST_ASKED = 5  # Columns that the model fills; a local model takes seconds over each.
UNFILLED = ("calculation", "serial_number", "file", "smart_catalog")
AMOUNTS = ("number", "currency")
NAMED_AFTER_PARENT = ("activity", "paperwork", "payment")


def title_field(table: PlanObject) -> PlanField | None:
    return next((field for field in table.fields if field.type == "text"), None)


@dataclass
class Sampler:
    """Changes nothing in the proposal, so that several can work at the same time."""

    model: ModelSession
    proposal: Proposal
    table: PlanObject

    def __post_init__(self) -> None:
        self.memory = self.proposal.memory
        self.words = Words(self.memory.language)
        self.wish = self.memory.wish_for(self.table, self.proposal.plan)
        self.inventor = Inventor(self.table.name, self.words, timezone.localdate())
        self.title = title_field(self.table)
        self.fields = [field for field in self.table.fields if field.type not in UNFILLED]

    def rows(self, *, with_model: bool = True) -> list[Row]:
        """Without their links. A row with no title is named once it is linked."""
        if rows := self._pasted():
            return rows
        rows, open_fields = self._from_example() or ([{} for _ in range(USUAL_ROWS)], self.fields)
        if self.wish.titles and self.title:
            titles = self.wish.titles[:MOST_ROWS]
            rows = [dict(rows[n % len(rows)]) for n in range(len(titles))]
            self._set(rows, self.title, titles)
            open_fields = [field for field in open_fields if field is not self.title]
        left = [
            field
            for field in open_fields
            if field.type in ("text", *AMOUNTS) and not self._invent(field, rows)
        ]
        if left and with_model:
            self._ask(left[:MOST_ASKED], rows)
        for field in open_fields:
            place = [other for other in self.fields if other.type == field.type].index(field)
            for n, row in enumerate(rows):
                title = str(row.get(self.title.name, "")) if self.title else ""
                if field.type == "select" and (named := mentions(title, field.options)):
                    row[field.name] = named[0].name
                elif (value := self.inventor.value(field, n, title, place)) is not None:
                    row[field.name] = value
        return rows

    def _pasted(self) -> list[Row]:
        columns = [
            (field, wished.values)
            for field in self.fields
            if (wished := self.wish.field(field.name))
        ]
        rows: list[Row] = [
            {} for _ in range(max((len(values) for _, values in columns), default=0))
        ]
        for field, values in columns:
            day_first = not any(re.match(r"\d\d?/(1[3-9]|[23]\d)/", value) for value in values)
            for row, text in zip(rows, values, strict=False):
                if (
                    text
                    and (value := pasted(field, text, self.words, day_first=day_first)) is not None
                ):
                    row[field.name] = value
        return rows[:MOST_ROWS]

    def _from_example(self) -> tuple[list[Row], list[PlanField]] | None:
        """The template's rows where they suit any trade, and the fields that are left to fill."""
        example = self.wish.example
        if not example or len(example.sample_rows) < FEWEST_ROWS:
            return None
        theirs = {field.name: field for field in example.fields}
        rows: list[Row] = [{} for _ in example.sample_rows[:MOST_ROWS]]
        renamed = self.title and self._is_ours(self.title, theirs) and not self.table.is_contact
        open_fields = []
        for field in self.fields:
            priced = renamed and self.wish.role == "thing" and field.type == "currency"
            if self._is_ours(field, theirs) or priced:
                # A note that the template leaves mostly empty is not worth the model's time.
                if (
                    field.type != "text"
                    or field is self.title
                    or field.name not in theirs
                    or self._is_always_filled(field)
                ):
                    open_fields.append(field)
                continue
            for row, given in zip(rows, example.sample_rows, strict=False):
                if (value := given.get(field.name)) is not None:
                    row[field.name] = self._in_our_words(value, field)
        return rows, open_fields

    def _is_always_filled(self, field: PlanField) -> bool:
        return bool(
            self.wish.example and all(row.get(field.name) for row in self.wish.example.sample_rows)
        )

    def _is_ours(self, field: PlanField, theirs: dict[str, PlanField]) -> bool:
        model = theirs.get(field.name)
        if not model or model.type != field.type or field.name in self.wish.specific:
            return True
        if field.options:
            return field.options != [self.memory.translations.get(o, o) for o in model.options]
        return not self.words.english and field.type in ("text", "long_text", "email")

    def _in_our_words(self, value: SampleValue, field: PlanField) -> SampleValue:
        if isinstance(value, list):
            return [self.memory.translations.get(option, option) for option in value]
        return self.memory.translations.get(str(value), value) if field.options else value

    def _invent(self, field: PlanField, rows: list[Row]) -> bool:
        if field.type != "text":
            return False
        about = None
        if field is self.title and not self.words.classify(field.label, "samples"):
            if self.wish.role in ("partner", "organisation"):
                about = "company"
            elif self.table.is_contact or self.wish.role == "customer":
                about = "person"
            elif self._is_named_after_parent(field):
                return True
        values = self.inventor.text(field, len(rows), about=about)
        self._set(rows, field, values or [])
        return values is not None

    def _is_named_after_parent(self, title: PlanField) -> bool:
        """An invoice is called after its job. A job, a task or a ticket says what it is about."""
        linked = any(link.source_object == self.table.name for link in self.proposal.plan.relations)
        plain = self.words.is_a(title.label, "title") and not self.words.classify(
            self.table.name, "described"
        )
        return linked and plain and self.wish.role in NAMED_AFTER_PARENT

    def _ask(self, fields: list[PlanField], rows: list[Row]) -> None:
        name = as_one(self.table.name, self.words)
        labels = {
            f"{name} {f.label.lower()}"
            if f is self.title and self.words.is_a(f.label, "title")
            else f.label: f
            for f in fields
        }
        numeric = {label: field.type in AMOUNTS for label, field in labels.items()}
        answers = asks.samples(
            self.model, self.memory.business, name, numeric, len(rows), self.words.setting("name")
        )
        for label, values in answers.items():
            self._set(rows, labels[label], [tidy(v) if isinstance(v, str) else v for v in values])

    def _set(self, rows: list[Row], field: PlanField, values: list[Any]) -> None:
        for row, value in zip(rows, values, strict=False):
            if value != "":
                row[field.name] = value
