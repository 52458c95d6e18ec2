from django import forms

from builder.records.fields import FIELD_TYPES
from builder.records.formulas import syntax
from builder.workspaces.card import edits
from builder.workspaces.card.edits import Edited
from builder.workspaces.card.forms.base import EditForm, picker, text_input, within
from builder.workspaces.card.words import formula_with_labels, label_of

CALCULABLE = {"number", "currency", "percent", "date", "datetime", "rating", "calculation"}


class FieldForm(EditForm):
    part = noun = "field"
    needs_details = True
    layout = "workspaces/card/forms/field.html"

    label = text_input("Name")
    type = forms.ChoiceField(
        label="Type",
        choices=[(key, kind.label) for key, kind in FIELD_TYPES.items()],
        widget=forms.RadioSelect,
        error_messages={"required": "Choose a type.", "invalid_choice": "Choose a type."},
    )
    options = text_input("Options", help="One on each line, in the order you want.", rows=5)
    formula = text_input(
        "Formula",
        help="Use + - * / and brackets, or round, min, max and today().",
        placeholder="{Quantity} * {Price}",
        spellcheck="false",
    )
    required = forms.BooleanField(label="Must be filled in", required=False)

    def prepare(self) -> None:
        self.table_place = within(self.plan.objects, self.address.table)
        self.table = self.plan.objects[self.table_place]
        self.fields["source"] = picker("Pick from", [("", "Choose a table"), *self.table_choices()])
        self.initial = {"type": "text"}
        if field := self.existing(self.table.fields):
            self.initial = {
                "label": label_of(field),
                "type": field.type,
                "required": field.required,
                "options": "\n".join(field.options),
                "formula": formula_with_labels(self.table, field.formula or ""),
                "source": self.table_choice(field.source_object),
            }

    @property
    def title(self) -> str:
        return f"Add a field to {self.table.name}" if self.adding else "Edit field"

    @property
    def subject(self) -> str:
        return f"the field {self.initial['label']}"

    @property
    def operands(self) -> list[tuple[str, str]]:
        """The fields worth offering for a formula: each one's label, and what to write."""
        return [
            (label_of(field), formula_with_labels(self.table, _reference(field.name)))
            for place, field in enumerate(self.table.fields)
            if field.type in CALCULABLE and place != self.address.item
        ]

    def clean_options(self) -> list[str]:
        lines = self.cleaned_data["options"].splitlines()
        return [line.strip() for line in lines if line.strip()]

    def save(self) -> Edited:
        return edits.save_field(self.plan, self.table_place, self.address.item, **self.cleaned_data)

    def remove(self) -> Edited:
        place = within(self.table.fields, self.address.item)
        return edits.remove_field(self.plan, self.table_place, place)

    def move(self, by: int) -> Edited:
        place = within(self.table.fields, self.address.item)
        return edits.move_field(self.plan, self.table_place, place, by=by)


def _reference(name: str) -> str:
    return syntax.rewrite("{_}", lambda _: name)
