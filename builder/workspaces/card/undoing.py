"""The way back from a removal. The earlier plan waits in the page, signed, until the next edit."""

from django.core import signing

from builder.records.plan import Plan
from studio.conversations.models import Gate
from studio.errors import Invalid


def keepsake(plan: Plan, gate: Gate) -> str:
    return signing.dumps(plan.model_dump(mode="json"), salt=_salt(gate), compress=True)


def earlier_plan(kept: str, gate: Gate) -> Plan:
    try:
        return Plan.model_validate(signing.loads(kept, salt=_salt(gate)))
    except signing.BadSignature:
        raise Invalid("That can no longer be undone.") from None


def _salt(gate: Gate) -> str:
    return f"plan-undo-{gate.pk}-{gate.version}"
