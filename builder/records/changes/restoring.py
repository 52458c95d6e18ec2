"""Bringing a table or a field back from the trash, with what was removed for want of it."""

from itertools import count
from typing import Any

from django.db import transaction

from builder.records.changes.actions import current_plan, make_change
from builder.records.changes.drafting import Stored
from builder.records.changes.keys import keys_in, named_in
from builder.records.changes.models import StructureChange, TrashedPart
from builder.records.changes.preparing import Edit
from builder.records.changes.pruning import pruned, without
from builder.records.changes.renaming import names_in, renamed
from builder.records.changes.trash import access_item
from builder.records.limits import MAX_NAME
from builder.records.loading import schemas_of
from builder.records.names import fold
from builder.records.plan import Plan, PlanObject
from builder.records.workspaces import lock_workspace
from studio.accounts.models import Member
from studio.errors import Conflict
from studio.text import quoted


@transaction.atomic
def restore(item: TrashedPart, *, actor: Member) -> StructureChange:
    workspace = lock_workspace(actor, item.workspace_id)
    item, current = access_item(workspace, item.pk), current_plan(workspace)
    known = set(Stored(schemas_of([workspace])[0]).by_key)
    plan = _with_item(current, Plan.model_validate(item.plan), item.key, known)
    if item.key not in named_in(plan):
        raise Conflict(
            f"{quoted(item.name)} needs a table or a field that is no longer in the workspace. "
            "Restore that first.",
            code="cannot_restore",
        )
    return make_change(workspace, Edit(plan=plan), actor=actor)


def _with_item(current: Plan, then: Plan, key: str, known: set[str]) -> Plan:
    then = without(then, named_in(then).keys() - known)  # Some may be gone for good.
    if key not in named_in(then):
        return current
    rest, names = keys_in(without(then, {key})), names_in(current)
    returning = keys_in(then) - rest - keys_in(current)
    for each in returning & named_in(then).keys():
        names |= _free_name(each, then, current)
    then = renamed(then, names)
    return pruned(_with_parts(current, then, returning))


def _with_parts(current: Plan, then: Plan, keys: set[str]) -> Plan:
    """Each part goes back to the place that it had in its list."""
    plan = current.model_copy(deep=True)
    tables = {table.key: table for table in plan.objects}
    lists: list[tuple[list[Any], list[Any]]] = [
        (plan.objects, then.objects),
        (plan.relations, then.relations),
        (plan.automations, then.automations),
    ]
    for was in then.objects:
        if table := tables.get(was.key):
            lists += [(table.fields, was.fields), (table.views, was.views)]
    for now, before in lists:
        for place, spec in enumerate(before):
            if spec.key in keys:
                now.insert(place, spec)
    return plan


def _free_name(key: str, then: Plan, current: Plan) -> dict[str, str]:
    """A new name for the part, if another has taken its own."""
    spec = named_in(then)[key]
    within = key.rpartition(".")[0]
    others = [each for k, each in named_in(current).items() if k.rpartition(".")[0] == within]
    taken = {fold(name) for each in others for name in (each.name, getattr(each, "label", ""))}
    label = spec.name if isinstance(spec, PlanObject) else spec.label
    if not taken & {fold(spec.name), fold(label)}:
        return {}
    names = (f"{label[: MAX_NAME - 4]} {number}" for number in count(2))
    name = next(name for name in names if fold(name) not in taken)
    if not isinstance(spec, PlanObject):
        spec.label = name
    return {key: name}
