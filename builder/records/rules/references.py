"""What a rule refers to, and what becomes of that in a rename or in a shared template."""

import re

from builder.records.formulas import calculations
from builder.records.formulas.routes import Naming
from builder.records.plan import Plan, PlanAutomation
from builder.records.rules import texts
from builder.records.rules.sentences import ACTIONS, SENDING, TRIGGERS, automation_of
from builder.records.schema import Field, Rule, Table

ADDRESS = re.compile(r"\b(?:https?://|www\.)[^\s{]+|[^\s{}@]{1,64}@[^\s{}@]+", re.IGNORECASE)


def uses(rule: Rule) -> set[Field | Table]:
    parts: set[Field | Table | None] = {
        rule.table,
        rule.watched,
        rule.target,
        rule.field,
        rule.link,
    }
    parts |= calculations.fields_in(rule.only_if, rule.table)
    for text in (rule.to, rule.subject, rule.body):
        parts |= {field for place in texts.places(text, rule.table) for field in place.fields}
    return {part for part in parts if part}


def renamed(rule: Rule, name_of: Naming) -> PlanAutomation:
    """The rule as it would be written if fields and tables had these names."""
    spec, table = automation_of(rule), rule.table
    spec.object = name_of(table)
    spec.only_if = calculations.renamed(rule.only_if, table, name_of) or None
    spec.trigger.field = name_of(rule.watched) if rule.watched else None
    action = spec.action
    action.field, action.link, action.target_object = (
        name_of(part) if part else None for part in (rule.field, rule.link, rule.target)
    )
    action.to, action.subject, action.body = (
        texts.renamed(text, table, name_of) or None for text in (rule.to, rule.subject, rule.body)
    )
    return spec


def is_basic(spec: PlanAutomation) -> bool:
    """Whether a trigger, an action, their fields and their values say all there is to it."""
    is_known = spec.trigger.type in TRIGGERS and spec.action.type in ACTIONS
    return is_known and spec.enabled and not spec.only_if


def for_sharing(plan: Plan) -> Plan:
    """Without addresses. Whoever installs it decides to send anything, by switching the rule on."""
    plan = plan.model_copy(deep=True)
    for rule in plan.automations:
        action = rule.action
        if action.type in SENDING:
            fields = filter(texts.BRACES.fullmatch, texts.RECIPIENT.findall(action.to or ""))
            rule.enabled, action.url, action.to = False, None, ", ".join(fields) or None
            rule.name = ADDRESS.sub("…", rule.name)
            action.subject = action.subject and ADDRESS.sub("…", action.subject)
            action.body = action.body and ADDRESS.sub("…", action.body)
    return plan
