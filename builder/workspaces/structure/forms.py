"""What the plan card's forms need besides, once there are records."""

from typing import Any

from builder.records.changes import columns
from builder.records.changes.converting import options_from
from builder.records.names import fold
from builder.records.schema import Field
from builder.workspaces.card import edits
from builder.workspaces.card.edits import Edited
from builder.workspaces.card.edits.options import typed_over
from builder.workspaces.card.forms.base import picker, within
from builder.workspaces.card.forms.fields import FieldForm
from builder.workspaces.card.forms.outline import TableForm


class BuiltTableForm(TableForm):
    def move(self, by: int) -> Edited:
        plan = self.plan.model_copy(deep=True)
        place = within(plan.objects, self.address.item)
        plan.objects.insert(max(0, place + by), plan.objects.pop(place))
        return Edited(plan, [])


class BuiltFieldForm(FieldForm):
    layout = "changes/_field_inputs.html"

    def __init__(self, *args: Any, built: Field | None = None) -> None:
        self.built = built
        super().__init__(*args)

    def prepare(self) -> None:
        super().prepare()
        self.fields["formula"].help_text = ""
        self.destinations: dict[str, str] = {}  # Each removed option, by the name of its input.
        if not (self.built and self.is_bound and self.data.get("type", "").endswith("select")):
            return
        if not self.data.get("options", "").strip():
            options = "\n".join(options_from(self.built, self.region))
            self.data = {name: self.data[name] for name in self.data} | {"options": options}
        if self.built.options:
            self._ask_where_records_go(self.built)

    @property
    def destination_inputs(self) -> list[Any]:
        return [self[name] for name in self.destinations]

    def save(self) -> Edited:
        given = {n: value for n, value in self.cleaned_data.items() if n not in self.destinations}
        renames = dict(typed_over(self.built.options, given["options"])) if self.built else {}
        renames |= {
            old: self.cleaned_data[name]
            for name, old in self.destinations.items()
            if self.cleaned_data[name]
        }
        place = self.address.item
        return edits.save_field(
            self.plan, self.table_place, place, **given, renamed_options=renames
        )

    def _ask_where_records_go(self, field: Field) -> None:
        options = [line.strip() for line in self.data["options"].splitlines() if line.strip()]
        staying = {*map(fold, options), *(fold(o) for o, _ in typed_over(field.options, options))}
        in_use = columns.count_options(field)
        choices = [
            ("", "Keep it as text, in a new field"),
            *((o, f"Change to {o}") for o in options),
        ]
        for place, option in enumerate(field.options):
            if in_use[option] and fold(option) not in staying:
                self.destinations[f"instead_{place}"] = option
                self.fields[f"instead_{place}"] = picker(f"Records that have {option}", choices)
