"""Forms in which what each list offers depends on the choices before it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from builder.records.formulas import picking
from builder.records.formulas.routes import Route
from builder.records.names import records_of
from builder.records.schema import Field, Table

Choices = Sequence[tuple[str, str]]


@dataclass
class Control:
    name: str
    label: str
    value: str
    choices: Choices = ()  # With none, it is a text input.
    placeholder: str = ""


class Pickers:
    def __init__(self, given: Mapping[str, str]) -> None:
        self.given = given
        self.controls: dict[str, Control] = {}
        # Some list stands at a choice that the person has not seen, so nothing may be saved yet.
        self.is_unseen = False

    def pick(self, name: str, label: str, choices: Choices) -> str:
        given = self.given.get(name)
        chosen = next((value for value, _ in choices if value == given), choices[0][0])
        self.is_unseen |= chosen != (given or "")
        self.controls[name] = Control(name, label, chosen, choices)
        return chosen

    def ask(self, name: str, label: str, placeholder: str = "", default: str = "") -> str:
        value = self.given.get(name, default)
        self.controls[name] = Control(name, label, value, placeholder=placeholder)
        return value

    def pick_table(self, name: str, label: str, tables: Sequence[Table]) -> Table:
        slug = self.pick(name, label, [(table.slug, table.name) for table in tables])
        return next(table for table in tables if table.slug == slug)

    def pick_field(
        self, name: str, label: str, fields: Sequence[Field], *, none: str = ""
    ) -> Field | None:
        choices = [("", none)] * bool(none) + [(field.slug, field.label) for field in fields]
        slug = self.pick(name, label, choices) if choices else ""
        return next((field for field in fields if field.slug == slug), None)

    def pick_test(self, field: Field) -> tuple[str, str]:
        """What a condition asks of this field, and the value if it needs one."""
        test = self.pick("if_test", "Test", picking.tests_for(field))
        if test not in picking.SIGNS:
            return test, ""
        if field.options:
            return test, self.pick("if_value", "Compared with", [(o, o) for o in field.options])
        return test, self.ask("if_value", "Compared with", "0" if field.kind.numeric else "")


def route_label(route: Route) -> str:
    if not route.incoming:
        return route.link.label
    return f"{records_of(route.far.name)}, by their {route.link.label}"
