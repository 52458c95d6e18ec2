"""A rule in words."""

import re
from typing import NamedTuple

from builder.records.names import find, label_for
from builder.records.plan import Plan, PlanAction, PlanAutomation, PlanTrigger
from builder.records.schema import Rule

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


def describe(automation: PlanAutomation, plan: Plan) -> Wording:
    """A part that the rule does not have yet is shown as an ellipsis."""
    trigger, action = automation.trigger, automation.action
    changed = action.target_object if action.type == "create_record" else automation.object
    return Wording(
        _when(automation.object, trigger, _label(plan, automation.object, trigger.field)),
        _then(action, _label(plan, changed, action.field)),
    )


def wording(rule: Rule) -> Wording:
    spec = automation_of(rule)
    return Wording(
        _when(spec.object, spec.trigger, rule.watched.label if rule.watched else ""),
        _then(spec.action, rule.field.label if rule.field else ""),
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


def _when(table: str, trigger: PlanTrigger, field: str) -> str:
    if trigger.type == "record_created":
        return f"When {_one(table)} is created"
    if trigger.type == "status_changed" or trigger.to_value:
        return f"When {_one(table)}’s {field} becomes {trigger.to_value or '…'}"
    return f"When {_one(table)}’s {field} changes"


def _then(action: PlanAction, field: str) -> str:
    value = "…" if action.value is None else f"“{action.value}”"
    if action.type == "create_record":
        detail = f" with {field} {value}" if action.field else ""
        return f"create {_one(action.target_object or '…')}{detail}"
    return f"clear {field}" if action.value == "" else f"set {field} to {value}"


def _one(name: str) -> str:
    return f"{'an' if VOWEL_SOUND.match(name) else 'a'} {name}"


def _label(plan: Plan, table: str | None, name: str | None) -> str:
    spec = find(plan.objects, table)
    field = find(spec.fields, name) if spec else None
    return (field.label if field else "") or label_for(name or "…")
