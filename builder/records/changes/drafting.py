"""Drafting an edited plan as the schema that the workspace would then have."""

from django.db.models import Q

from builder.records.changes.keys import columns_of, key_of
from builder.records.models import StoredRule, StoredView
from builder.records.plan import Plan
from builder.records.removed import AllParts
from builder.records.schema import Field, Schema, Table
from builder.records.validation import Draft, draft_of
from studio.text import quoted


class Stored(AllParts):
    """With their keys, and the ids of the views and rules."""

    def __init__(self, schema: Schema) -> None:
        super().__init__(schema)
        parts: list[Table | Field] = [*self.tables.values(), *self.fields.values()]
        self.by_key = {key_of(part): part for part in parts}
        mine = Q(table__workspace=schema.workspace_id)
        views = StoredView.objects.filter(mine).values_list("pk", "table_id")
        self.view_ids = {(table_id, f"view_{id}"): id for id, table_id in views}
        rules = StoredRule.objects.filter(mine).values_list("pk", flat=True)
        self.rule_ids = {f"rule_{id}": id for id in rules}


def redraft(plan: Plan, stored: Stored) -> Draft:
    """A part with the key of a stored one keeps its id and slug. The rest have negative ids."""
    slugs = {table.slug for table in stored.tables.values()}
    schema = Schema(stored.schema.workspace_id, stored.schema.organisation_id, reserved_slugs=slugs)
    draft = draft_of(plan, Draft(schema, known=_known(plan, stored)))
    if draft.problems:
        return draft
    for place, (spec, table) in enumerate(zip(plan.objects, schema.tables, strict=True)):
        # From the end, because a table view is put first if the plan has none.
        for view_spec, view in zip(reversed(spec.views), reversed(table.views), strict=False):
            view.id = stored.view_ids.get((table.id, view_spec.key or ""), view.id)
        if was := stored.tables.get(table.id):
            keys = [field.key or "" for field in spec.fields]
            _arrange(table, [f for key in keys if (f := _field(draft, key))], was, stored)
            _require_title(draft, place, table, was)
    for rule_spec, rule in zip(plan.automations, schema.rules, strict=True):
        rule.id = stored.rule_ids.get(rule_spec.key or "", rule.id)
    return draft


def _field(draft: Draft, key: str) -> Field | None:
    return part if isinstance(part := draft.parts.get(key), Field) else None


def _known(plan: Plan, stored: Stored) -> dict[str, Table | Field]:
    """A field cannot move to another table: there, it is a new field."""
    known: dict[str, Table | Field] = {}
    for spec in plan.objects:
        if isinstance(table := stored.by_key.get(spec.key or ""), Table):
            known[key_of(table)] = table
            for column in columns_of(plan, spec):
                field = stored.by_key.get(column.key or "")
                if isinstance(field, Field) and field.table is table:
                    known[key_of(field)] = field
    return known


def _arrange(table: Table, listed: list[Field], was: Table, stored: Stored) -> None:
    """A plan orders only the fields. Links stay where they were among them."""
    now = {field.id: field for field in table.fields}
    order = [now[field.id] for field in was.fields if field.id in now]
    for id in sorted(now.keys() & stored.places.keys(), key=stored.places.__getitem__):
        order.insert(stored.places[id], now[id])
    last = len(listed)
    while last and listed[last - 1].id < 0:
        last -= 1
    between = listed[:last]
    kept = iter([field for field in between if field.id > 0])
    order = [field if field.is_relation else next(kept) for field in order]
    for place, field in enumerate(between):
        if field.id < 0:
            order.insert(order.index(between[place - 1]) + 1 if place else 0, field)
    for field in table.fields:
        if field not in order:
            place = len(order)
            while not field.messaging and place > 1 and order[place - 1].messaging:
                place -= 1
            order.insert(place, field)
    table.fields = order


def _require_title(draft: Draft, place: int, table: Table, was: Table) -> None:
    title = table.title
    if title.id != was.title.id and (title.messaging or title not in draft.parts.values()):
        draft.report(
            ("objects", place),
            f"{quoted(was.title.label)} is the title of each record in {quoted(table.name)}. "
            "Add another text field first, to take its place.",
        )
