"""Controls that hold others."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

from django.http import QueryDict

from builder.agents.editor.forms.controls import Bound, Control, Name, Text, below


class Values(dict[str, Any]):
    """`aside` was typed for a choice that is not the one made. It is drawn again, but not saved."""

    def __init__(self) -> None:
        self.aside: dict[str, Any] = {}


@dataclass
class Group(Control):
    """Named values. A group with no name only lays out values of the group around it."""

    controls: Sequence[Control] = ()
    look: str = "stack"  # Or "card", "boxed" or "columns".
    switch: str = ""  # The name of the control that decides which others apply.
    template = "group"

    def read(self, form: QueryDict, path: str) -> Any:
        values = Values()
        chosen = form.get(below(path, self.switch))
        for control in self.controls:
            value = control.read(form, below(path, control.name))
            into = values if control.applies_to(chosen) else values.aside
            into.update({control.name: value} if control.name else value)
        return values

    def bind(self, value: Any, path: str) -> Bound:
        values = getattr(value, "aside", {}) | (value or {})
        children = []
        for each in self.controls:
            child = each.bind(
                values.get(each.name) if each.name else values, below(path, each.name)
            )
            child.applies = each.applies_to(values.get(self.switch))
            children.append(child)
        return Bound(self, path, value, children)


def card(label: str, *controls: Control, help: str = "") -> Group:
    return Group("", label, controls, look="card", help=help)


def columns(*controls: Control, shown_for: Sequence[str] = ()) -> Group:
    return Group("", "", controls, look="columns", shown_for=shown_for)


def stack(*controls: Control, switch: str = "") -> Group:
    return Group("", "", controls, switch=switch)


@dataclass
class Optional(Group):
    """A group that can be switched off."""

    start: dict[str, Any] = field(default_factory=dict)  # What it holds when first switched on.
    template = "optional"

    def read(self, form: QueryDict, path: str) -> Any:
        return super().read(form, path) if path in form else None

    def bind(self, value: Any, path: str) -> Bound:
        bound = super().bind(self.start if value is None else value, path)
        bound.value = value is not None
        return bound


@dataclass
class Filled(Group):
    """A group that counts as absent while nothing is typed in it."""

    def read(self, form: QueryDict, path: str) -> Any:
        values = super().read(form, path)
        return values if any(values.values()) else None


@dataclass
class Rows(Control):
    """A list that can be added to and put in order. Each row posts its own name, in order."""

    row: Control = field(default_factory=lambda: Text(""))
    noun: str = "row"
    look: str = ""  # Or "numbered", "boxed" or "pairs".
    start: Any = None
    template = "rows"

    def read(self, form: QueryDict, path: str) -> Any:
        rows = [self.row.read(form, below(path, name)) for name in form.getlist(path)]
        return [row for row in rows if self.is_used(row)]

    def is_used(self, row: Any) -> bool:
        if not isinstance(row, dict):
            return bool(row)
        return any(value and value != (self.start or {}).get(name) for name, value in row.items())

    def bind(self, value: Any, path: str) -> Bound:
        rows = [self.row.bind(row, below(path, n)) for n, row in enumerate(value or [])]
        blank = self.row.bind(self.start, below(path, "NEW"))
        return Bound(self, path, value, rows, blank)


@dataclass
class Pairs(Rows):
    """Names, each with a value."""

    noun: str = "value"
    look: str = "pairs"
    row: Control = field(
        default_factory=lambda: columns(
            Name("name", "Name", placeholder="Name"),
            Text("value", "Value", rows=1, placeholder="Value"),
        )
    )

    def read(self, form: QueryDict, path: str) -> Any:
        rows = super().read(form, path)
        pairs = {row["name"]: row["value"] for row in rows}
        # With a name used twice they stay a list, which is refused, and drawn again whole.
        return pairs if len(pairs) == len(rows) else rows

    def bind(self, value: Any, path: str) -> Bound:
        if isinstance(value, dict):
            value = [{"name": name, "value": text} for name, text in value.items()]
        return super().bind(value, path)
