"""A rule in words."""

import re
from collections.abc import Callable
from typing import NamedTuple

from builder.records.fields.choices import Checkbox
from builder.records.formulas import picking, syntax
from builder.records.formulas.calculations import renamed
from builder.records.formulas.routes import by_label
from builder.records.names import find, label_for, sounds_plural
from builder.records.plan import Plan, PlanAction, PlanAutomation, PlanTrigger
from builder.records.rules import texts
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
ALL_TRIGGERS = TRIGGERS | {"date_arrives": "A date arrives"}
SENDING = {"send_email": "Send an email", "call_webhook": "Call a webhook"}
ALL_ACTIONS = ACTIONS | {"update_linked": "Update the linked record"} | SENDING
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
    if action.link:
        changed = _target_of(plan, automation.object, action.link)

    def subject(name: str | None) -> Subject:
        return _planned(plan, automation.object, name)

    return Wording(
        _when(automation.object, trigger, subject(trigger.field))
        + _only_if(automation.only_if, lambda name: subject(name).label),
        _then(action, _planned(plan, changed, action.field), subject(action.link)),
    )


def wording(rule: Rule) -> Wording:
    spec = automation_of(rule)
    spec.action.to = texts.renamed(rule.to, rule.table, by_label)
    return Wording(
        _when(spec.object, spec.trigger, _built(rule.watched))
        + _only_if(renamed(rule.only_if, rule.table, by_label), str),
        _then(spec.action, _built(rule.field), _built(rule.link)),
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
            offset_days=rule.offset_days or None,
            hour=rule.hour or None,
        ),
        action=PlanAction(
            type=rule.action,
            field=rule.field.name if rule.field else None,
            value=rule.value,
            target_object=rule.target.name if rule.target else None,
            link=rule.link.name if rule.link else None,
            to=rule.to or None,
            subject=rule.subject or None,
            body=rule.body or None,
            url=rule.url or None,
        ),
        only_if=rule.only_if or None,
        enabled=rule.enabled,
    )


def _when(table: str, trigger: PlanTrigger, field: Subject) -> str:
    if trigger.type == "record_created":
        return f"When {_one(table)} is created"
    whose = (
        f"{field.label} in {table}" if sounds_plural(table) else f"{_one(table)}’s {field.label}"
    )
    when = f"When {whose}"
    if trigger.type == "date_arrives":
        days, at = trigger.offset_days or 0, f", at {trigger.hour}:00" if trigger.hour else ""
        if not days:
            return f"{when} arrives{at}"
        side = "after" if days > 0 else "before"
        return f"{counted(abs(days), 'day')} {side} {when.removeprefix('When ')}{at}"
    if state := _ticked(trigger.to_value, field):
        return f"{when} is {state}"
    if trigger.type == "status_changed" or trigger.to_value:
        return f"{when} becomes {trigger.to_value or '…'}"
    return f"{when} changes"


def _only_if(formula: str | None, label_of: Callable[[str], str]) -> str:
    if not formula:
        return ""
    if picked := picking.read_condition(formula):
        return f", if {label_of(picked.name)} {picking.WORDS[picked.test]} {picked.value}".rstrip()
    pieces = syntax.pieces(formula)
    return ", if " + "".join(signs + (name and label_of(name)) for signs, name in pieces)


def _then(action: PlanAction, field: Subject, link: Subject) -> str:
    if action.type == "send_email":
        to = ", ".join(texts.RECIPIENT.findall(action.to or "…"))
        return "email " + texts.BRACES.sub(lambda found: _spoken(found[0]), to)
    if action.type == "call_webhook":
        # The rest of the address is often a secret.
        host = re.match(r"\w+://(?:[^/@]*@)?([^/?#]+)", action.url or "")
        return f"call {host[1]}" if host else "call a webhook"
    if action.type == "update_linked":
        field = field._replace(label=f"its {link.label}’s {field.label}")
    value = _value(action.value, field)
    if action.type == "create_record":
        detail = (
            f" with {field.label} set to {value}" if action.field and action.value != "" else ""
        )
        return f"create {_one(action.target_object or '…')}{detail}"
    if state := _ticked(action.value, field):
        return f"{state.removesuffix('ed')} {field.label}"
    return f"clear {field.label}" if action.value == "" else f"set {field.label} to {value}"


def _spoken(reference: str) -> str:
    return "its " + "’s ".join(map(label_for, syntax.name_in(reference).split(".", 1)))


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
    if sounds_plural(name):
        return f"a record in {name}"
    return f"{'an' if VOWEL_SOUND.match(name) else 'a'} {name}"


def _built(field: Field | None) -> Subject:
    return Subject(field.label, field.kind.key) if field else Subject("", "")


def _target_of(plan: Plan, table: str, name: str) -> str | None:
    spec = find(plan.objects, table)
    links = [link for link in plan.relations if spec and find([spec], link.source_object)]
    if link := find(links, name):
        return link.target_object
    field = find(spec.fields, name) if spec else None
    return field.source_object if field else None


def _planned(plan: Plan, table: str | None, name: str | None) -> Subject:
    spec = find(plan.objects, table)
    field = find(spec.fields, name) if spec else None
    links = [link for link in plan.relations if spec and find([spec], link.source_object)]
    column = field or find(links, name)
    label = (column.label if column else "") or label_for(name or "…")
    return Subject(label, field.type if field else "")
