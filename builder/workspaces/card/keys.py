"""Keys, which let a part of a plan be recognised after it is renamed."""

from collections.abc import Sequence
from hashlib import sha256

from builder.records.names import fold
from builder.records.plan import Plan, PlanAutomation, PlanField, PlanObject, PlanRelation

Item = PlanObject | PlanField | PlanRelation | PlanAutomation


def with_keys(plan: Plan) -> Plan:
    """A copy in which every item has a key.

    A missing key is made from the item's name, so an earlier copy that was saved without keys
    comes by the same ones.
    """
    plan = plan.model_copy(deep=True)
    _fill(plan.objects, "table")
    for table in plan.objects:
        _fill(table.fields, "field", table.key or "")
    _fill(plan.relations, "link")
    _fill(plan.automations, "rule")
    return plan


def digest(*parts: str) -> str:
    return sha256(ascii(parts).encode()).hexdigest()[:12]


def _fill(items: Sequence[Item], kind: str, within: str = "") -> None:
    taken = {item.key for item in items}
    for item in items:
        seed = fold(item.source_object) if isinstance(item, PlanRelation) else within
        while not item.key:
            seed = digest(seed, fold(item.name))
            if (key := f"{kind}-{seed}") not in taken:
                item.key = key
                taken.add(key)
