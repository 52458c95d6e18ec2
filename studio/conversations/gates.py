"""Checking that the author is answering what is really open, and editing it in place."""

from collections.abc import Callable
from typing import Any
from uuid import UUID

from django.db import transaction

from studio.accounts.models import Member
from studio.conversations.access import lock_design, require_idle
from studio.conversations.models import Design, Gate
from studio.errors import Conflict

Payload = dict[str, Any]


def require_open(gate: Gate | None, gate_id: UUID | None, version: int | None = None) -> Gate:
    if gate is None or gate.pk != gate_id:
        raise Conflict("That has already been answered or replaced.", code="stale_gate")
    if version is not None and version != gate.version:
        raise Conflict("This was changed elsewhere. Look at it as it is now.", code="stale_gate")
    return gate


@transaction.atomic
def amend_gate(
    design: Design,
    gate_id: UUID,
    version: int,
    change: Callable[[Payload], Payload],
    *,
    actor: Member,
    title: str = "",
) -> Gate:
    """Save the author's own edit of what is before them. It starts no turn."""
    design = lock_design(actor, design.pk)
    require_idle(design)
    gate = require_open(design.open_gate, gate_id, version)
    gate.payload = change(gate.payload)
    gate.version += 1
    gate.save()
    design.suggest_title(title)
    design.save(update_fields=["title", "updated_at"])
    return gate
