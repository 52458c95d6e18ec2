from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any, ClassVar, TypeVar

from django import forms
from django.http import QueryDict

from builder.records.names import find
from builder.records.plan import Plan
from builder.records.region import Region
from builder.workspaces.card.edits import Edited
from studio.errors import Invalid, NotFound

T = TypeVar("T")
Choices = list[tuple[str, str]]


@dataclass(frozen=True)
class Address:
    """Places in the plan's lists. They mean something only with the version that was shown."""

    table: int | None = None
    item: int | None = None  # None for an item that is being added.
    column: int | None = None


class EditForm(forms.Form):
    part: ClassVar[str]
    noun: ClassVar[str]
    needs_details: ClassVar[bool] = False
    layout: ClassVar[str] = "workspaces/card/forms/plain.html"
    use_required_attribute = False

    def __init__(
        self, plan: Plan, address: Address, region: Region, data: QueryDict | None = None
    ) -> None:
        super().__init__(data, auto_id="plan-input-%s")
        self.plan, self.address, self.region = plan, address, region
        self.prepare()

    def prepare(self) -> None:
        """Set the inputs' choices and first values."""
        raise NotImplementedError

    def save(self) -> Edited:
        raise NotImplementedError

    def remove(self) -> Edited:
        raise Invalid("That cannot be removed.")

    def move(self, by: int) -> Edited:
        raise Invalid("That cannot be moved.")

    def redraw(self, picked: QueryDict) -> None:
        raise Invalid("That form has nothing to draw again.")

    @property
    def adding(self) -> bool:
        return self.address.item is None

    @property
    def removable(self) -> bool:
        return not self.adding

    @property
    def title(self) -> str:
        return f"{'Add a' if self.adding else 'Edit'} {self.noun}"

    @property
    def subject(self) -> str:
        """The item, as a question about it would name it."""
        return f"this {self.noun}"

    def existing(self, items: Sequence[T]) -> T | None:
        return None if self.adding else items[within(items, self.address.item)]

    def table_choices(self) -> Choices:
        return [(table.name, table.name) for table in self.plan.objects]

    def table_choice(self, name: str | None) -> str:
        table = find(self.plan.objects, name)
        return table.name if table else ""

    def refuse(self, refusal: Invalid) -> None:
        """Show each cause beside its input, or above them all if it has none."""
        causes = refusal.details if isinstance(refusal.details, dict) else {"": refusal.message}
        for name, cause in causes.items():
            name = self.input_for(name)
            self.add_error(name if name in self.fields else None, cause)

    def input_for(self, name: str) -> str:
        return name


def within(items: Sequence[Any], place: int | None) -> int:
    if place is None or place >= len(items):
        raise NotFound("That is no longer in the plan. Reload the page.")
    return place


def text_input(label: str, *, help: str = "", rows: int = 0, **attrs: str) -> forms.CharField:
    attrs = {"dir": "auto", "autocomplete": "off", **attrs}
    widget = forms.Textarea({"rows": rows, **attrs}) if rows else forms.TextInput(attrs)
    return forms.CharField(label=label, required=False, help_text=help, widget=widget)


def picker(label: str, choices: Iterable[tuple[str, str]], **attrs: str) -> forms.ChoiceField:
    return forms.ChoiceField(
        label=label,
        choices=list(choices),
        required=False,
        widget=forms.Select(attrs),
        error_messages={"invalid_choice": "“%(value)s” is not one of the choices."},
    )
