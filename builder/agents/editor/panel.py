"""What the overview beside the conversation needs, beyond where the design stands."""

from typing import Any

from builder.agents.design.state import State
from builder.agents.editor.results import board_of
from builder.agents.models import Agent
from builder.agents.shapes.cases import Case
from studio.accounts.models import Member
from studio.conversations.models import Design, Gate

TABS = [("cases", "Use Cases"), ("behavior", "Behavior"), ("validate", "Validate")]


def page_context(design: Design, gate: Gate | None, actor: Member) -> dict[str, Any]:
    agent = design.agent
    can_try = actor.can_edit and (agent.revision > 1 or agent.handed_off_at is not None)
    return {
        "panel_tabs": [*TABS, ("try", "Try it")] if can_try else TABS,
        "can_try": can_try,
        **board_of(agent, proposed_tests(agent, actor)),
    }


def proposed_tests(agent: Agent, actor: Member) -> list[Case]:
    """Like the rest of a design, they are for its author alone."""
    if agent.design is None or agent.design.creator_id != actor.user_id:
        return []
    state = State.of(agent.design)
    overview = state.overview or state.partial
    return overview.tests if overview else []
