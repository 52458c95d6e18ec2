"""Drafting what a rule does."""

from builder.records import limits
from builder.records.defaults import status_field
from builder.records.names import fold
from builder.records.plan import PlanAction
from builder.records.region import Region
from builder.records.rules import ALL_ACTIONS, effects, texts
from builder.records.schema import Field, Rule
from builder.records.validation.draft import Draft, field_named
from studio.errors import Invalid
from studio.outbound.addresses import check_url
from studio.outbound.outbox import MAX_SUBJECT
from studio.text import clean_text, quoted

MAX_BODY = 10_000
SETTINGS = {
    "update_linked": {"link"},
    "send_email": {"to", "subject", "body"},
    "call_webhook": {"url"},
}


def set_action(draft: Draft, rule: Rule, spec: PlanAction) -> None:
    if spec.type not in ALL_ACTIONS:
        known = ", ".join(ALL_ACTIONS)
        raise Invalid(f"{quoted(spec.type)} is not an action. Use one of {known}.")
    for type, names in SETTINGS.items():
        if type != spec.type and (given := sorted(n for n in names if getattr(spec, n))):
            raise Invalid(f"Only {type} takes {quoted(given[0])}.")
    if spec.type == "send_email":
        _set_email(rule, spec)
    elif spec.type == "call_webhook":
        rule.url = check_url(spec.url or "") if rule.enabled or spec.url else ""
    elif spec.type == "create_record":
        rule.target = draft.table(spec.target_object)
        if spec.field or spec.value:
            _set_value(draft, rule, field_named(rule.target, spec.field), spec.value)
        check_required(rule)
    else:
        _set_update(draft, rule, spec)


def _set_update(draft: Draft, rule: Rule, spec: PlanAction) -> None:
    table = rule.table
    if spec.type == "update_linked":
        if not spec.link:
            raise Invalid("Choose the link that leads to the record to update.")
        rule.link = field_named(table, spec.link)
        if rule.link.target is None:
            raise Invalid(f"{quoted(rule.link.name)} is not a link.")
        table = rule.link.target
    if spec.target_object and fold(spec.target_object) != fold(table.name):
        which = f"a record in {quoted(table.name)}" if rule.link else "the record that set it off"
        raise Invalid(f"It can change only {which}, not one in {quoted(spec.target_object)}.")
    field = field_named(table, spec.field)
    if spec.type == "update_status" and field.type != "select" and field not in draft.broken:
        raise Invalid(f"{quoted(field.name)} is not a single choice field.")
    _set_value(draft, rule, field, spec.value)


def _set_email(rule: Rule, spec: PlanAction) -> None:
    """A rule that is switched off may lack its recipient, as one from a template does."""
    to = clean_text(
        spec.to or "", what="The recipient", limit=limits.MAX_RULE_VALUE, required=False
    )
    if rule.enabled and not texts.RECIPIENT.search(to):
        raise Invalid("Say who the email goes to.")
    subject = clean_text(spec.subject or "", what="The subject", limit=MAX_SUBJECT)
    body = clean_text(spec.body or "", what="The message", limit=MAX_BODY, required=False)
    texts.check_to(to, rule.table)
    for text in (subject, body):
        texts.places(text, rule.table)
    rule.to, rule.subject, rule.body = to, subject, body


def _set_value(draft: Draft, rule: Rule, field: Field, value: str | None) -> None:
    rule.field = field
    if field in draft.broken:
        return
    if field.read_only:
        raise Invalid(f"{quoted(field.name)} is filled in automatically, so a rule cannot set it.")
    if value is None or (field.required and not value.strip()):
        raise Invalid(f"Give a value for {quoted(field.name)}.")
    rule.value = value_text(value, field)
    field.parse(effects.value_of(rule, Region()), Region())


def value_text(value: str, field: Field) -> str:
    if field.target or field.type == "file":
        raise Invalid(f"{quoted(field.name)} is a link or a file, so it cannot be {quoted(value)}.")
    return clean_text(value, what="Its value", limit=limits.MAX_RULE_VALUE, required=False)


def check_required(rule: Rule) -> None:
    assert rule.target
    filled = {rule.field, rule.target.title, effects.link_back(rule)}
    filled |= {status_field(rule.target), *effects.shared_links(rule)}
    for field in rule.target.fields:
        if field.required and field not in filled and field.kind.empty is None:
            raise Invalid(
                f"A new {quoted(rule.target.name)} needs {quoted(field.name)}, which this rule "
                "does not fill in. Make that field optional."
            )
