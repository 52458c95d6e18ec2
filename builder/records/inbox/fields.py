"""The fields that messages fill: finding them, adding them, and keeping them from deletion."""

from collections.abc import Iterator

from builder.records.changes.actions import change_workspace, current_plan
from builder.records.changes.usage import Use
from builder.records.defaults import MESSAGING_FIELDS
from builder.records.inbox.models import Inbox
from builder.records.loading import schema_of
from builder.records.models import Workspace
from builder.records.names import find
from builder.records.plan import PlanField, PlanObject
from builder.records.schema import Field, Schema, Table
from studio.accounts.models import Member
from studio.text import numbered

FILLED = {
    spec.name: spec
    for spec in [
        *MESSAGING_FIELDS,
        PlanField(name="last_message", label="Last message", type="long_text"),
        PlanField(name="last_message_at", label="Last message at", type="datetime"),
    ]
}
TEXTS = ("text", "long_text")
# A table's other numbers and addresses may be someone else's, such as an emergency contact's.
OWN = {
    "phone": ("phone", "phone_number", "mobile", "mobile_number", "mobile_phone", "telephone"),
    "email": ("email", "email_address", "e_mail"),
}


def found_in(table: Table, chosen: dict[str, int]) -> dict[str, Field]:
    """Those `chosen` before, or else those that have or had the usual name."""
    by_id, by_slug = {f.id: f for f in table.fields}, {f.slug: f for f in table.fields}
    found = {}
    for name, spec in FILLED.items():
        field = by_id.get(chosen.get(name, 0)) or by_slug.get(name) or find(table.fields, name)
        if field and field.type in (spec.type, *TEXTS):
            found[name] = field
    return found


def missing_from(table: Table, chosen: dict[str, int]) -> list[PlanField]:
    found = found_in(table, chosen)
    return [s for s in FILLED.values() if s.name not in found and not find(table.fields, s.name)]


def own(table: Table, type: str) -> Field | None:
    """The contact's own phone or email. It is not bound, so it can be deleted freely."""
    return next((f for f in table.fields if f.type == type and f.slug in OWN[type]), None)


def new_table_name(schema: Schema) -> str:
    return next(name for name in numbered("Contact") if not find(schema.tables, name))


def add(
    workspace: Workspace, table: Table | None, specs: list[PlanField], *, actor: Member
) -> Table:
    """An ordinary change of structure. With no table, it adds one of people."""
    plan, specs = current_plan(workspace), [spec.model_copy(deep=True) for spec in specs]
    if table:
        name = table.name
        next(spec for spec in plan.objects if spec.key == table.slug).fields += specs
    else:
        name = new_table_name(schema_of(workspace))
        usual = [PlanField(name="name", type="text"), *(PlanField(name=t, type=t) for t in OWN)]
        plan.objects.append(PlanObject(name=name, is_contact=True, fields=[*usual, *specs]))
    change_workspace(workspace, plan, actor=actor)
    return next(each for each in schema_of(workspace).tables if each.name == name)


def uses(schema: Schema) -> Iterator[Use]:
    for inbox in Inbox.objects.filter(workspace=schema.workspace_id, enabled=True):
        ids = inbox.field_ids.values()
        yield Use("the inbox for messages", {field for field in schema.fields if field.id in ids})
