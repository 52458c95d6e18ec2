"""Drafting rules."""

from builder.records import limits
from builder.records.defaults import status_field
from builder.records.names import clean_name, fold
from builder.records.plan import PlanAction, PlanAutomation, PlanTrigger
from builder.records.region import Region
from builder.records.rules import ACTIONS, TRIGGERS, effects
from builder.records.schema import Field, Rule
from builder.records.validation.draft import Draft, Path, field_named
from studio.errors import Invalid
from studio.text import clean_text, quoted


def add_rule(draft: Draft, path: Path, spec: PlanAutomation) -> None:
    about = f"The rule {quoted(spec.name)}"
    with draft.at(*path):
        clean_name(spec.name, what="A rule’s name")
    with draft.at(*path, about=about):
        table = draft.table(spec.object)
        rule = Rule(next(draft.ids), table, spec.name.strip(), spec.trigger.type, spec.action.type)
        draft.schema.rules.append(rule)
        with draft.at(*path, about=about):
            _set_trigger(draft, rule, spec.trigger)
        _set_action(draft, rule, spec.action)


def recheck_built_rules(draft: Draft, path: Path) -> None:
    """An addition must not leave an older rule unable to create its record."""
    for rule in draft.schema.rules:
        if rule.id > 0 and rule.target:
            with draft.at(*path, about=f"The rule {quoted(rule.name)}"):
                _check_required(rule)


def _set_trigger(draft: Draft, rule: Rule, spec: PlanTrigger) -> None:
    if spec.type not in TRIGGERS:
        raise Invalid(f"{quoted(spec.type)} is not a trigger. Use one of {', '.join(TRIGGERS)}.")
    if spec.type == "record_created":
        if extra := spec.field or spec.to_value:
            raise Invalid(f"It runs for every new record, so it cannot watch {quoted(extra)}.")
        return
    rule.watched = field = field_named(rule.table, spec.field)
    if field in draft.broken:
        return
    if spec.type == "status_changed":
        if field.type not in ("select", "checkbox"):
            raise Invalid(f"{quoted(field.name)} is not a single choice field or a checkbox.")
        if not (spec.to_value or "").strip():
            raise Invalid(f"Choose the value of {quoted(field.name)} that sets it off.")
    if spec.to_value and spec.to_value.strip():
        rule.to_value = _text(spec.to_value, field)
        field.parse(rule.to_value, Region())


def _set_action(draft: Draft, rule: Rule, spec: PlanAction) -> None:
    if spec.type not in ACTIONS:
        raise Invalid(f"{quoted(spec.type)} is not an action. Use one of {', '.join(ACTIONS)}.")
    if spec.type == "create_record":
        rule.target = draft.table(spec.target_object)
        if spec.field or spec.value:
            _set_value(draft, rule, field_named(rule.target, spec.field), spec.value)
        _check_required(rule)
        return
    if spec.target_object and fold(spec.target_object) != fold(rule.table.name):
        other = quoted(spec.target_object)
        raise Invalid(f"It can change only the record that set it off, not one in {other}.")
    field = field_named(rule.table, spec.field)
    if spec.type == "update_status" and field.type != "select" and field not in draft.broken:
        raise Invalid(f"{quoted(field.name)} is not a single choice field.")
    _set_value(draft, rule, field, spec.value)


def _set_value(draft: Draft, rule: Rule, field: Field, value: str | None) -> None:
    rule.field = field
    if field in draft.broken:
        return
    if field.read_only:
        raise Invalid(f"{quoted(field.name)} is filled in automatically, so a rule cannot set it.")
    if value is None or (field.required and not value.strip()):
        raise Invalid(f"Give a value for {quoted(field.name)}.")
    rule.value = _text(value, field)
    field.parse(effects.value_of(rule, Region()), Region())


def _text(value: str, field: Field) -> str:
    if field.target or field.type == "file":
        raise Invalid(f"{quoted(field.name)} is a link or a file, so it cannot be {quoted(value)}.")
    return clean_text(value, what="Its value", limit=limits.MAX_RULE_VALUE, required=False)


def _check_required(rule: Rule) -> None:
    assert rule.target
    filled = {rule.field, rule.target.title, effects.link_back(rule)}
    filled |= {status_field(rule.target), *effects.shared_links(rule)}
    for field in rule.target.fields:
        if field.required and field not in filled and field.kind.empty is None:
            raise Invalid(
                f"A new {quoted(rule.target.name)} needs {quoted(field.name)}, which this rule "
                "does not fill in. Make that field optional."
            )
