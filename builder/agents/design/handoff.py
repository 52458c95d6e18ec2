"""Open draft: check the build again, and record that the editor has it. Nothing is published."""

from django.db import transaction
from django.urls import reverse
from django.utils import timezone

from builder.agents.access import lock_agent
from builder.agents.building.checking import inspect
from builder.agents.building.receipts import Receipt
from builder.agents.design.state import State
from builder.agents.drafts import require_no_questions
from builder.agents.models import Agent
from studio.accounts.models import Member
from studio.conversations.access import access_design, lock_design, require_idle
from studio.conversations.models import Design
from studio.errors import Conflict


def hand_off(design: Design, actor: Member) -> str:
    design = access_design(actor, design.pk)
    actor.require_editor()
    _require_ready(inspect(design.agent, _finished(design, design.agent)))
    with transaction.atomic():
        design = lock_design(actor, design.pk)
        agent = lock_agent(actor, design.agent.pk)
        _finished(design, agent)
        if agent.handed_off_at is None:
            agent.handed_off_at = timezone.now()
            agent.save(update_fields=["handed_off_at"])
    return reverse("agent", args=[agent.pk])


def _finished(design: Design, agent: Agent) -> State:
    require_idle(design)
    require_no_questions(design)
    state = State.of(design)
    receipt = state.receipt(agent)
    if receipt is None:
        raise Conflict("There is no draft to open yet. Choose Build draft first.", code="not_built")
    _require_ready(receipt)
    return state


def _require_ready(receipt: Receipt) -> None:
    if not receipt.ready:
        raise Conflict(
            f"The draft is not ready to open. {receipt.missing[0]} Choose Continue build.",
            code="build_incomplete",
            details={"missing": receipt.missing},
        )
