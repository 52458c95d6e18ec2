from typing import Any

from django import forms

from builder.records.names import fold
from builder.records.plan import SampleValue
from builder.records.schema import Field
from builder.records.validation import Draft, draft_of
from builder.workspaces.card import edits
from builder.workspaces.card.edits import Edited
from builder.workspaces.card.edits.titles import as_list
from builder.workspaces.card.forms.base import EditForm, picker, text_input, within
from builder.workspaces.card.samples import is_typed, sample_columns, value_in
from studio.errors import Invalid, NotFound

INPUT_ATTRIBUTES = {
    "number": {"type": "number", "step": "any"},
    "currency": {"type": "number", "step": "any"},
    "percent": {"type": "number", "step": "any"},
    "date": {"type": "date"},
    "datetime": {"type": "datetime-local", "step": "any"},
    "email": {"inputmode": "email"},
    "phone": {"type": "tel"},
    "url": {"inputmode": "url"},
}


class RowForm(EditForm):
    """A whole sample row or, when the address names a column, one cell."""

    part = "row"
    noun = "sample row"
    needs_details = True

    def prepare(self) -> None:
        draft = draft_of(self.plan)
        self.table_place = within(draft.schema.tables, self.address.table)
        self.rows = self.plan.objects[self.table_place].sample_rows
        row = self.existing(self.rows) or {}
        shown = sample_columns(draft.schema.tables[self.table_place], self.rows)
        self.columns = {
            f"cell{place}": field
            for place, field in enumerate(shown)
            if is_typed(field) and self.address.column in (None, place)
        }
        if not self.columns:
            raise NotFound("That value is filled in automatically.")
        for name, field in self.columns.items():
            self.fields[name] = _input(field, draft)
            self.initial[name] = self._first_value(field, value_in(row, field), draft)

    @property
    def removable(self) -> bool:
        return not self.adding and self.address.column is None

    @property
    def title(self) -> str:
        return super().title if self.address.column is None else "Edit sample value"

    def input_for(self, name: str) -> str:
        return next((key for key, field in self.columns.items() if field.name == name), "")

    def save(self) -> Edited:
        values = {field.name: self.cleaned_data[name] for name, field in self.columns.items()}
        if not self.adding:  # An untouched cell keeps its exact value, time zone and all.
            row = self.rows[within(self.rows, self.address.item)]
            for name, field in self.columns.items():
                if name not in self.changed_data and self.initial[name] not in ("", []):
                    values[field.name] = value_in(row, field)
        return edits.save_row(self.plan, self.table_place, self.address.item, values)

    def remove(self) -> Edited:
        return edits.remove_row(self.plan, self.table_place, within(self.rows, self.address.item))

    def _first_value(self, field: Field, value: SampleValue, draft: Draft) -> Any:
        if field.target:
            wanted = {fold(title) for title in as_list(value)}
            titles = [title for title in _titles(field, draft) if fold(title) in wanted]
            return titles if field.many else next(iter(titles), "")
        try:
            return field.to_input(field.parse(value, self.region), self.region)
        except Invalid:
            return value


def _titles(field: Field, draft: Draft) -> list[str]:
    return list(dict.fromkeys(title for title in draft.sample_titles[field.linked] if title))


def _input(field: Field, draft: Draft) -> forms.Field:
    if field.type == "checkbox":
        return forms.BooleanField(label=field.label, required=False)
    if field.type == "rating":
        stars = [(str(number), "★" * number or "No stars") for number in range(6)]
        return picker(field.label, [("", "Empty"), *stars])
    if field.target or field.kind.has_options:
        return _choice_input(field, _titles(field, draft) if field.target else field.options)
    if field.type == "long_text":
        return text_input(field.label, rows=3)
    return text_input(field.label, help="", rows=0, **INPUT_ATTRIBUTES.get(field.type, {}))


def _choice_input(field: Field, values: list[str]) -> forms.Field:
    choices = [(value, value) for value in values]
    chooser: forms.Field
    if field.many or field.type == "multi_select":
        chooser = forms.MultipleChoiceField(
            label=field.label, choices=choices, required=False, widget=forms.CheckboxSelectMultiple
        )
    else:
        chooser = picker(field.label, [("", "Empty"), *choices])
    if field.target and not values:
        chooser.help_text = f"{field.target.name} has no sample rows to choose from yet."
    return chooser
