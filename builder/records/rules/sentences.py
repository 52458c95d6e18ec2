"""A rule in words."""

import re
from typing import NamedTuple

from builder.records.fields.choices import Checkbox
from builder.records.names import find, label_for
from builder.records.plan import Plan, PlanAction, PlanAutomation, PlanTrigger
from builder.records.rules.effects import days_ahead
from builder.records.schema import Field, Rule
from studio.text import counted

TRIGGERS = {
    "record_created": "A record is created",
    "status_changed": "A status becomes",
    "field_changed": "A field changes",
}
ACTIONS = {
    "update_status": "Set a status",
    "update_field": "Set a field",
    "create_record": "Create a record",
}
VOWEL_SOUND = re.compile(r"(?!uni|us[ae]|uti|eu|one)[aeiou]|hour|hono", re.IGNORECASE)


class Wording(NamedTuple):
    when: str
    then: str


class Subject(NamedTuple):
    """The field that half of a rule is about."""

    label: str
    type: str


def describe(automation: PlanAutomation, plan: Plan) -> Wording:
    """A part that the rule does not have yet is shown as an ellipsis."""
    trigger, action = automation.trigger, automation.action
    changed = action.target_object if action.type == "create_record" else automation.object
    return Wording(
        _when(automation.object, trigger, _planned(plan, automation.object, trigger.field)),
        _then(action, _planned(plan, changed, action.field)),
    )


def wording(rule: Rule) -> Wording:
    spec = automation_of(rule)
    return Wording(
        _when(spec.object, spec.trigger, _built(rule.watched)),
        _then(spec.action, _built(rule.field)),
    )


def automation_of(rule: Rule) -> PlanAutomation:
    return PlanAutomation(
        key=f"rule_{rule.id}",
        name=rule.name,
        object=rule.table.name,
        trigger=PlanTrigger(
            type=rule.trigger,
            field=rule.watched.name if rule.watched else None,
            to_value=rule.to_value,
        ),
        action=PlanAction(
            type=rule.action,
            field=rule.field.name if rule.field else None,
            value=rule.value,
            target_object=rule.target.name if rule.target else None,
        ),
    )


def _when(table: str, trigger: PlanTrigger, field: Subject) -> str:
    if trigger.type == "record_created":
        return f"When {_one(table)} is created"
    when = f"When {_one(table)}’s {field.label}"
    if state := _ticked(trigger.to_value, field):
        return f"{when} is {state}"
    if trigger.type == "status_changed" or trigger.to_value:
        return f"{when} becomes {trigger.to_value or '…'}"
    return f"{when} changes"


def _then(action: PlanAction, field: Subject) -> str:
    value = _value(action.value, field)
    if action.type == "create_record":
        detail = (
            f" with {field.label} set to {value}" if action.field and action.value != "" else ""
        )
        return f"create {_one(action.target_object or '…')}{detail}"
    if state := _ticked(action.value, field):
        return f"{state.removesuffix('ed')} {field.label}"
    return f"clear {field.label}" if action.value == "" else f"set {field.label} to {value}"


def _value(value: str | None, field: Subject) -> str:
    """Quotation marks are kept for words that are written just as they stand."""
    if value is None:
        return "…"
    days = days_ahead(value, field.type)
    if days:
        return f"{counted(abs(days), 'day')} {'later' if days > 0 else 'earlier'}"
    if days == 0:
        return "that day" if field.type == "date" else "that moment"
    if field.type == "percent":
        return value.removesuffix("%") + "%"
    if field.type in ("number", "currency", "rating", "date", "datetime", "checkbox"):
        return _ticked(value, field) or value
    return f"“{value}”"


def _ticked(value: str | None, field: Subject) -> str:
    """Empty unless this is a checkbox's value."""
    ticked = Checkbox.words.get((value or "").strip().lower())
    if field.type != "checkbox" or ticked is None:
        return ""
    return "ticked" if ticked else "unticked"


def _one(name: str) -> str:
    return f"{'an' if VOWEL_SOUND.match(name) else 'a'} {name}"


def _built(field: Field | None) -> Subject:
    return Subject(field.label, field.type) if field else Subject("", "")


def _planned(plan: Plan, table: str | None, name: str | None) -> Subject:
    spec = find(plan.objects, table)
    field = find(spec.fields, name) if spec else None
    links = [link for link in plan.relations if spec and find([spec], link.source_object)]
    column = field or find(links, name)
    label = (column.label if column else "") or label_for(name or "…")
    return Subject(label, field.type if field else "")
