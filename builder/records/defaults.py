"""What a table gains without being asked: a title, messaging fields and views."""

import re

from builder.records.names import find, fold, new_slug
from builder.records.plan import Plan, PlanField, PlanView
from builder.records.schema import Field, Table

SOURCES = ["WhatsApp", "Facebook", "Instagram", "TikTok", "Website", "Referral", "Other"]
MESSAGING_FIELDS = [
    PlanField(name="whatsapp_number", label="WhatsApp number", type="phone"),
    PlanField(name="provider_id", label="Provider ID", type="text"),
    PlanField(name="session_name", label="Session name", type="text"),
    PlanField(name="source", label="Source", type="select", options=SOURCES),
]
PROGRESS_WORDS = (
    *("status", "stage", "phase", "progress", "pipeline"),
    *("estado", "etapa", "fase", "statut", "étape", "stato", "статус", "الحالة", "المرحلة", "状态"),
)


def is_messaging(spec: PlanField) -> bool:
    """Whether this is one of ours, coming back in the plan of a built workspace."""
    return spec.model_copy(update={"key": None}).model_dump() in [
        field.model_dump() for field in MESSAGING_FIELDS
    ]


def without_messaging(plan: Plan) -> Plan:
    """A built workspace's plan as it was approved. Building it adds the same fields again."""
    plan = plan.model_copy(deep=True)
    for table in plan.objects:
        while table.is_contact and table.fields and is_messaging(table.fields[-1]):
            table.fields.pop()
    return plan


def missing_fields(table: Table, reserved: set[str]) -> list[PlanField]:
    """`reserved` holds the folded names of the relations that the table is about to get."""
    taken = reserved | {fold(field.name) for field in table.fields}
    missing = []
    if not any(field.type == "text" for field in table.fields):
        name = new_slug("title" if "name" in taken else "name", fallback="", taken=taken)
        missing.append(PlanField(name=name, type="text"))
    if table.is_contact:
        missing += [spec for spec in MESSAGING_FIELDS if spec.name not in taken]
    return missing


def missing_views(table: Table, asked: list[PlanView]) -> list[PlanView]:
    types = {view.type for view in table.views} | {view.type for view in asked}
    missing = [] if "table" in types else [PlanView(type="table")]
    if not asked and "kanban" not in types and kanban_field(table):
        missing.append(PlanView(type="kanban"))
    return missing


def kanban_field(table: Table, name: str | None = None) -> Field | None:
    """The select of this name or, without one, the select that tells how far along a record is."""
    selects = [field for field in table.fields if field.type == "select"]
    if name:
        return find(selects, name)
    selects = [field for field in selects if not field.messaging]
    return min(selects, key=_distance_from_progress, default=None)


def status_field(table: Table) -> Field | None:
    field = kanban_field(table)
    is_status = field and _distance_from_progress(field)[1] < len(PROGRESS_WORDS)
    return field if is_status and field and field.options else None


def _distance_from_progress(field: Field) -> tuple[int, int]:
    words = re.findall(r"[^\W_]+", fold(f"{field.name} {field.label}"))
    ranks = [rank for rank, word in enumerate(PROGRESS_WORDS) if word in words]
    # "Stage" comes before "Payment status".
    exact = fold(field.name) in PROGRESS_WORDS[:2]
    return (0 if exact else 1, min(ranks, default=len(PROGRESS_WORDS)))
