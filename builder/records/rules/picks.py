"""A saved rule as the choices that would make it in the editor."""

from builder.records.fields.choices import Checkbox
from builder.records.formulas import picking, routes
from builder.records.formulas.calculations import renamed
from builder.records.formulas.routes import by_label
from builder.records.region import Region
from builder.records.rules import texts
from builder.records.rules.editor import FORMULA
from builder.records.schema import Field, Rule


def picks_of(rule: Rule) -> dict[str, str]:
    """The choices that make this rule."""
    table, days = rule.table, rule.offset_days
    parts = {"watched": rule.watched, "target": rule.target, "link": rule.link, "field": rule.field}
    written = {"to": rule.to, "subject": rule.subject, "body": rule.body}
    return {
        "name": rule.name,
        "enabled": "on" * rule.enabled,
        "table": table.slug,
        "trigger": rule.trigger,
        "to_value": _as_offered(rule.watched, rule.to_value),
        "side": "on" if not days else "after" if days > 0 else "before",
        "days": str(abs(days) or 1),
        "hour": str(rule.hour),
        "action": rule.action.replace("update_status", "update_field"),
        "value": _as_offered(rule.field, rule.value),
        "url": rule.url,
        **{name: part.slug for name, part in parts.items() if part},
        **{name: texts.renamed(text, table, by_label) for name, text in written.items()},
        **_condition_picks(rule),
    }


def _condition_picks(rule: Rule) -> dict[str, str]:
    formula = renamed(rule.only_if, rule.table, by_label)
    if picked := picking.read_condition(formula):
        route, field = routes.locate(rule.table, picked.name)
        offered = field and not (route or field.messaging) and dict(picking.tests_for(field))
        if field and offered and picked.test in offered and (picked.value or not field.options):
            value = _as_offered(field, picked.value)
            return {"if_field": field.slug, "if_test": picked.test, "if_value": value}
    return {"if_field": FORMULA, "only_if": formula} if formula else {}


def _as_offered(field: Field | None, value: str | None) -> str:
    """A plan may spell an option or a tick in another way than the list does."""
    if field and value and field.type == "select":
        return str(field.parse(value, Region()))
    if field and value and field.kind.key == "checkbox":
        return str(Checkbox.words[value.strip().lower()]).lower()
    return value or ""
