"""A rule's pickers. What each one offers depends on those before it."""

from collections.abc import Sequence

from django.http import QueryDict

from builder.records.names import find, fold
from builder.records.plan import PlanAction, PlanAutomation, PlanTrigger
from builder.records.rules import ACTIONS, TRIGGERS, is_basic
from builder.records.schema import Field, Table
from builder.records.validation import draft_of
from builder.workspaces.card import edits
from builder.workspaces.card.edits import Edited
from builder.workspaces.card.forms.base import Choices, EditForm, picker, text_input, within
from builder.workspaces.card.words import plain_name
from studio.errors import Invalid

VALUE_HELP = {
    "date": "Such as today, today + 30 or 2026-03-14.",
    "datetime": "Such as now or 2026-03-14T09:30.",
}
TICKS = [("true", "Ticked"), ("false", "Not ticked")]
TICK_WORDS = {"yes": "true", "on": "true", "1": "true", "no": "false", "off": "false", "0": "false"}


class RuleForm(EditForm):
    part = noun = "rule"
    needs_details = True
    layout = "workspaces/card/forms/rule.html"

    name = text_input(
        "Name of the rule",
        help="Optional. It is also the title of any record that it creates.",
    )

    def prepare(self) -> None:
        if rule := self.existing(self.plan.automations):
            self.initial = {
                "name": "" if rule.name == plain_name(rule, self.plan) else rule.name,
                "table": rule.object,
                "trigger": rule.trigger.type,
                "watched": rule.trigger.field,
                "to_value": rule.trigger.to_value,
                "action": rule.action.type,
                "target": rule.action.target_object,
                "field": rule.action.field,
                "value": rule.action.value,
            }
        self.tables = draft_of(self.plan).schema.tables
        self._prepare_pickers()

    def redraw(self, picked: QueryDict) -> None:
        """Offer what fits the choices so far. Nothing is validated or saved."""
        self.initial = picked.dict()
        self._prepare_pickers()

    def _prepare_pickers(self) -> None:
        self.fields = {"name": self.fields["name"]}
        table = self._pick_table("table", "Table")
        self._prepare_trigger(table)
        self._prepare_action(table)

    @property
    def subject(self) -> str:
        rules = self.plan.automations
        return f"the rule “{rules[within(rules, self.address.item)].name}”"

    def save(self) -> Edited:
        if (rule := self.existing(self.plan.automations)) and not is_basic(rule):
            raise Invalid("This rule has more settings than this form. Edit it after the build.")
        data = self.cleaned_data
        rule = PlanAutomation(
            name=data["name"],
            object=data["table"],
            trigger=PlanTrigger(
                type=data["trigger"],
                field=data.get("watched"),
                to_value=data.get("to_value") or None,
            ),
            action=PlanAction(
                type=data["action"],
                target_object=data.get("target"),
                field=data.get("field") or None,
                value=data.get("value"),
            ),
        )
        return edits.save_rule(self.plan, self.address.item, rule)

    def remove(self) -> Edited:
        return edits.remove_rule(self.plan, within(self.plan.automations, self.address.item))

    def _prepare_trigger(self, table: Table) -> None:
        statuses = [field for field in table.fields if field.type in ("select", "checkbox")]
        offers = {"record_created": None, "status_changed": statuses, "field_changed": table.fields}
        possible = [(key, label) for key, label in TRIGGERS.items() if offers[key] != []]
        trigger = self._pick("trigger", "What happens", possible)
        if fields := offers[trigger]:
            field = self._pick_field("watched", "Which field", fields)
            if field and trigger == "status_changed":
                self._ask_value("to_value", "Becomes", field)
            elif field and _holds_a_value(field):
                self._ask_value("to_value", "Only if it becomes", field, blank="Anything")

    def _prepare_action(self, table: Table) -> None:
        statuses = [field for field in table.fields if field.type == "select"]
        possible = [
            (key, label) for key, label in ACTIONS.items() if key != "update_status" or statuses
        ]
        action = self._pick("action", "What to do", possible)
        if action == "create_record":
            target = self._pick_table("target", "In which table")
            field = self._pick_field("field", "Also fill in", _settable(target), blank="Nothing")
        else:
            fields = statuses if action == "update_status" else _settable(table)
            field = self._pick_field("field", "Field to set", fields)
        if field:
            creates = action == "create_record"
            blank = "" if creates or field.required else "Empty"
            self._ask_value("value", "With" if creates else "To", field, blank)
            self.fields["value"].required = not blank
            self.fields["value"].error_messages["required"] = f"Give a value for {field.label}."

    def _given(self, name: str) -> str:
        return (self.data if self.is_bound else self.initial).get(name) or ""

    def _pick(self, name: str, label: str, choices: Choices, given: str | None = None) -> str:
        """Add a picker, and return what it stands at: the first choice if nothing given fits."""
        wanted = fold(self._given(name) if given is None else given)
        chosen = next((value for value, _ in choices if fold(value) == wanted), choices[0][0])
        self.fields[name] = picker(label, choices)
        self.fields[name].required = all(value for value, _ in choices)
        if not self.is_bound:
            self.initial[name] = chosen
        return chosen

    def _pick_table(self, name: str, label: str) -> Table:
        chosen = self._pick(name, label, [(table.name, table.name) for table in self.tables])
        return next(table for table in self.tables if table.name == chosen)

    def _pick_field(
        self, name: str, label: str, fields: Sequence[Field], blank: str = ""
    ) -> Field | None:
        choices = [(field.name, field.label) for field in fields]
        return find(fields, self._pick(name, label, [("", blank), *choices] if blank else choices))

    def _ask_value(self, name: str, label: str, field: Field, blank: str = "") -> None:
        if field.type == "checkbox":
            choices, given = TICKS, TICK_WORDS.get(fold(self._given(name)))
        elif field.type == "select" and field.options:
            choices, given = [(option, option) for option in field.options], None
        else:
            hint = VALUE_HELP.get(field.type, "") if name == "value" else ""
            self.fields[name] = text_input(label, help=hint, placeholder=blank)
            return
        self._pick(name, label, [*choices, ("", blank)] if blank else choices, given)


def _holds_a_value(field: Field) -> bool:
    return field.target is None and field.type != "file"


def _settable(table: Table) -> list[Field]:
    return [field for field in table.fields if _holds_a_value(field) and not field.read_only]
