"""What the five types of agent have in common, as kinds of design."""

from typing import Any

from django.urls import reverse

from builder.agents.agents import create_agent
from builder.agents.baselines import baseline
from builder.agents.design import handoff, moves
from builder.agents.design.showing import page_context
from builder.agents.design.state import State
from builder.agents.editor import panel
from builder.agents.models import Agent
from builder.agents.shapes.base import AgentType
from builder.agents.shapes.overview import Overview
from studio.accounts.models import Member
from studio.conversations.kinds import DesignKind
from studio.conversations.models import Design, Gate
from studio.conversations.moves import Move
from studio.conversations.run import Run
from studio.work import Queue


class AgentKind(DesignKind):
    type: AgentType
    agent = "agent_designer"
    family = "Agent"
    templates = "agents/design"
    hint = "Describe who it serves, what it should do for them, and the rules that it must keep"
    offers_one_shot = True
    ends_when_idle = True
    prefetch = ("agent__tests",)

    def set_up(self, design: Design) -> None:
        author = Member.objects.get(organisation=design.organisation, user=design.creator)
        create_agent(baseline(self.type), actor=author, design=design)

    def discard(self, design: Design) -> None:
        Agent.objects.filter(design=design, revision=1, handed_off_at=None).delete()

    def admit(self, design: Design, move: Move, gate: Gate | None) -> str:
        return moves.admit(design, move, gate)

    def queue_for(self, design: Design, move: Move, gate: Gate | None) -> Queue:
        step = moves.step_for(design, State.of(design), move)
        return "turns" if step in moves.NEED_A_MODEL else "builds"

    def run(self, run: Run) -> None:
        state = State.of(run.design)
        moves.step_for(run.design, state, run.move)(run, state)

    def describe(self, design: Design) -> dict[str, Any]:
        state, agent = State.of(design), design.agent
        receipt = state.receipt(agent)
        return {
            "agent_id": str(agent.pk),
            "overview": (state.overview or state.partial or Overview()).model_dump(mode="json"),
            "overview_revision": state.overview_revision,
            "out_of_date": state.is_out_of_date(agent),
            "build": receipt and receipt.as_shown(),
            "handed_off": agent.handed_off_at is not None,
        }

    def result_path(self, design: Design) -> str | None:
        return reverse("agent", args=[design.agent.pk]) if design.agent.handed_off_at else None

    def hand_off(self, design: Design, actor: Member) -> str:
        return handoff.hand_off(design, actor)

    def page_context(self, design: Design, gate: Gate | None, actor: Member) -> dict[str, Any]:
        return page_context(design, gate, actor) | panel.page_context(design, gate, actor)

    def standing(self, design: Design, gate_type: str | None) -> tuple[str, str]:
        state = State.of(design)
        if state.waiting:
            return "With your assistant", "blue"
        if state.overview is None:
            return "Not started", "grey"
        if state.build is None or state.build.overview_revision != state.overview_revision:
            return "Design to review", "amber"
        return ("Built", "green") if state.build.receipt.ready else ("Build to continue", "amber")
