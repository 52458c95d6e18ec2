"""Drafting rules, and what sets them off."""

from builder.records import limits
from builder.records.formulas.compiler import compile_condition
from builder.records.names import clean_name
from builder.records.plan import PlanAutomation, PlanTrigger
from builder.records.region import Region
from builder.records.rules import ALL_TRIGGERS
from builder.records.schema import Field, Rule
from builder.records.validation.draft import Draft, Path, field_named
from builder.records.validation.rule_actions import check_required, set_action, value_text
from studio.errors import Invalid
from studio.text import clean_text, quoted

MAX_OFFSET_DAYS = 3_660


def add_rule(draft: Draft, path: Path, spec: PlanAutomation) -> None:
    about = f"The rule {quoted(spec.name)}"
    with draft.at(*path):
        clean_name(spec.name, what="A rule’s name")
    with draft.at(*path, about=about):
        table = draft.table(spec.object)
        rule = Rule(next(draft.ids), table, spec.name.strip(), spec.trigger.type, spec.action.type)
        rule.enabled = spec.enabled
        draft.schema.rules.append(rule)
        with draft.at(*path, about=about):
            _set_trigger(draft, rule, spec.trigger)
        with draft.at(*path, about=f"The condition of the rule {quoted(spec.name)}"):
            _set_condition(rule, spec.only_if or "")
        set_action(draft, rule, spec.action)


def recheck_built_rules(draft: Draft, path: Path) -> None:
    """An addition must not leave an older rule unable to create its record."""
    for rule in draft.schema.rules:
        if rule.id > 0 and rule.target:
            with draft.at(*path, about=f"The rule {quoted(rule.name)}"):
                check_required(rule)


def _set_trigger(draft: Draft, rule: Rule, spec: PlanTrigger) -> None:
    if spec.type not in ALL_TRIGGERS:
        known = ", ".join(ALL_TRIGGERS)
        raise Invalid(f"{quoted(spec.type)} is not a trigger. Use one of {known}.")
    if spec.type != "date_arrives" and (spec.offset_days or spec.hour):
        raise Invalid("Only date_arrives takes “offset_days” and “hour”.")
    if spec.type == "record_created":
        if extra := spec.field or spec.to_value:
            raise Invalid(f"It runs for every new record, so it cannot watch {quoted(extra)}.")
        return
    rule.watched = field = field_named(rule.table, spec.field)
    if field in draft.broken:
        return
    if spec.type == "date_arrives":
        _set_date(rule, field, spec)
    if spec.type == "status_changed":
        if field.kind.key not in ("select", "checkbox"):
            raise Invalid(f"{quoted(field.name)} is not a single choice field or a checkbox.")
        if not (spec.to_value or "").strip():
            raise Invalid(f"Choose the value of {quoted(field.name)} that sets it off.")
    if spec.to_value and spec.to_value.strip():
        rule.to_value = value_text(spec.to_value, field)
        field.parse(rule.to_value, Region())


def _set_date(rule: Rule, field: Field, spec: PlanTrigger) -> None:
    if field.kind.key not in ("date", "datetime"):
        raise Invalid(f"{quoted(field.name)} is not a date.")
    if spec.to_value:
        raise Invalid(f"It waits for a date, so it cannot watch for {quoted(spec.to_value)}.")
    if abs(spec.offset_days or 0) > MAX_OFFSET_DAYS:
        raise Invalid(f"It can run at most {MAX_OFFSET_DAYS:,} days before or after the date.")
    if not 0 <= (spec.hour or 0) <= 23:
        raise Invalid(f"{quoted(spec.hour)} is not an hour from 0 to 23.")
    rule.offset_days = spec.offset_days or 0
    rule.hour = spec.hour or 0 if field.kind.key == "date" else 0  # A time has its own hour.


def _set_condition(rule: Rule, given: str) -> None:
    text = clean_text(given, what="It", limit=limits.MAX_FORMULA, required=False)
    if text:
        rule.condition, rule.only_if = compile_condition(text, rule.table), text
