"""Where an agent's design stands, for its page."""

from typing import Any

from builder.agents.building.receipts import Receipt
from builder.agents.design.state import State
from builder.agents.models import AssistantToken
from studio.accounts.models import Member
from studio.conversations.models import Design, Gate


def page_context(design: Design, gate: Gate | None, actor: Member) -> dict[str, Any]:
    state, agent = State.of(design), design.agent
    receipt, building = state.receipt(agent), state.is_building(design)
    busy = building or gate or design.current_turn or design.has_ended
    return {
        "agent": agent,
        "overview": state.overview or state.partial,
        "overview_revision": state.overview_revision,
        "placeholder": "Tell me what to change" if state.overview else "Describe the agent",
        "changes": state.changes,
        "out_of_date": state.is_out_of_date(agent),
        "building": building,
        "can_build": bool(state.overview) and actor.can_edit and not busy,
        "build_label": _build_label(state, receipt),
        "receipt": None if building and not (receipt and receipt.seal) else receipt,
        "assistant": AssistantToken.objects.filter(design=design).first(),
        "waiting_for_assistant": state.waiting,
    }


def _build_label(state: State, receipt: Receipt | None) -> str:
    if state.build is None or receipt is None:
        return "Build draft"
    is_new = state.build.overview_revision != state.overview_revision
    return "Build again" if receipt.ready or is_new else "Continue build"
