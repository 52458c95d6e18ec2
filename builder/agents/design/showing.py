"""Where an agent's design stands, for its page."""

from typing import Any

from builder.agents.building.receipts import Receipt
from builder.agents.design.state import State
from builder.agents.models import Agent, AssistantToken
from studio.accounts.models import Member
from studio.conversations.models import Design, Gate


def page_context(design: Design, gate: Gate | None, actor: Member) -> dict[str, Any]:
    state, agent = State.of(design), design.agent
    receipt, building = state.receipt(agent), state.is_building(design)
    assistant = AssistantToken.objects.filter(design=design).first()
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
        "build_label": _build_label(state, agent),
        "receipt": receipt if _is_news(state, agent, receipt, building) else None,
        "assistant": assistant,
        "own_engine": assistant is not None,
        "waiting_for_assistant": state.waiting,
    }


def _is_news(state: State, agent: Agent, receipt: Receipt | None, building: bool) -> bool:
    """Not while it is yet to be made, nor when all that voids it is work after the handoff."""
    if state.build is None or receipt is None or (building and receipt.seal is None):
        return False
    return receipt.ready or not (agent.handed_off_at and state.build.receipt.ready)


def _build_label(state: State, agent: Agent) -> str:
    if state.build is None:
        return "Build draft"
    is_new = state.build.overview_revision != state.overview_revision
    is_done = state.build.receipt.ready and agent.handed_off_at
    return "Build again" if is_new or is_done else "Continue build"
