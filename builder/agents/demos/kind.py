"""The multi-agent demo, as a kind of design."""

from collections.abc import Callable
from typing import Any

from django.urls import reverse

from builder.agents.demos import building, showing
from builder.agents.demos.designing import turns
from builder.agents.demos.designing.cast import has_voice_part, read_cast
from builder.agents.demos.designing.project import project_of
from builder.agents.demos.designing.state import DemoState
from builder.agents.demos.models import Demo
from builder.agents.demos.shapes import Project
from builder.agents.design import moves
from builder.agents.design.overviews import set_overview
from builder.agents.design.state import BUILD, OVERWRITE, builds
from builder.agents.shapes.overview import Overview
from studio.accounts.models import Member
from studio.conversations.kinds import DesignKind
from studio.conversations.models import Design, Gate
from studio.conversations.moves import SKIP, Move
from studio.conversations.run import Run
from studio.errors import Invalid
from studio.text import quoted
from studio.work import Queue

IN_WORDS = {
    "message": "",
    "answers": "",
    SKIP: "Build without questions.",
    BUILD: "Build the demo.",
    OVERWRITE: "Build the demo, with the design's version of what clashed.",
}


class DemoKind(DesignKind):
    type = "demo"
    agent = "demo_designer"
    label = "Multi-agent demo"
    summary = "A supervisor, specialists and a Copilot, working together"
    icon = "people"
    family = "Agent"
    order = 35
    templates = "agents/demos"
    hint = "Describe the business, what its customers come for, and when a person takes over"
    offers_one_shot = True
    ends_when_idle = True
    prefetch = ("demo",)
    examples = (
        (
            "Broadband support",
            "A demo for Larkfield Broadband. A billing specialist checks the bill and gives "
            "credits up to $20. A repairs specialist checks outages and books an engineer visit. "
            "We are open from 8am to 8pm. When a person takes over, a copilot helps them.",
        ),
        (
            "Hotel journey",
            "We run Harbour House. Show how guests can change a booking, cancel it and check "
            "their bill, and then reach the front desk. Check-out is at 11am.",
        ),
    )
    fits = (
        "A multi-agent demo of our whole customer journey",
        "A supervisor agent that routes customers to specialist agents",
        "Show a prospect several agents working together, from self-service to a human",
        "A triage bot that hands to billing and tech specialists, then to a rep with a copilot",
        "An end-to-end demonstration with handoffs between AI agents and a person",
        "A team of agents, one for each department, with an orchestrator in front",
        "A sales demo with a supervisor chat, sub-agents and agent assist",
    )

    def set_up(self, design: Design) -> None:
        Demo.objects.create(organisation=design.organisation, design=design, creator=design.creator)

    def discard(self, design: Design) -> None:
        Demo.objects.filter(design=design, revision=0).delete()

    def admit(self, design: Design, move: Move, gate: Gate | None) -> str:
        if move.name not in IN_WORDS:
            raise Invalid(f"A demo's design has no intent {quoted(move.name)}.")
        state = DemoState.of(design)
        state.partial = None
        if move.name in (BUILD, OVERWRITE):
            moves.require_buildable(state, move)
            assert state.overview
            set_overview(state, state.overview, "chat")  # The library may have lost a tool since.
            state.approve(overwrite=move.name == OVERWRITE)
        elif state.overview is None:
            _add_to_brief(state, move, gate)
        design.memory = state.as_json()
        return IN_WORDS[move.name]

    def queue_for(self, design: Design, move: Move, gate: Gate | None) -> Queue:
        return "builds" if _step_for(DemoState.of(design), move) is turns.build else "turns"

    def run(self, run: Run) -> None:
        state = DemoState.of(run.design)
        _step_for(state, run.move)(run, state)

    def describe(self, design: Design) -> dict[str, Any]:
        state, demo = DemoState.of(design), design.demo
        whole, standing = state.overview or state.partial or Overview(), state.standing(demo)
        project = project_of(whole) if state.overview else Project()
        return {
            "demo_id": str(demo.pk),
            "overview": project.model_dump(mode="json") | whole.model_dump(mode="json"),
            "overview_revision": state.overview_revision,
            "build": standing and standing.as_shown(),
            "handed_off": demo.handed_off_at is not None,
        }

    def result_path(self, design: Design) -> str | None:
        return reverse("demo", args=[design.demo.pk]) if design.demo.handed_off_at else None

    def hand_off(self, design: Design, actor: Member) -> str:
        return building.hand_off(design, actor)

    def page_context(self, design: Design, gate: Gate | None, actor: Member) -> dict[str, Any]:
        return showing.beside_design(design, gate, actor)

    def standing(self, design: Design, gate_type: str | None) -> tuple[str, str]:
        state = DemoState.of(design)
        if state.overview is None:
            return "Not started", "grey"
        if design.demo.revision != state.overview_revision:
            return "Design to review", "amber"
        return "Built", "green"


def _step_for(state: DemoState, move: Move) -> Callable[[Run, DemoState], None]:
    if state.overview is None:
        return turns.propose
    # A one-shot turn that is run again may have written its overview already.
    return turns.build if builds(move) else turns.revise


def _add_to_brief(state: DemoState, move: Move, gate: Gate | None) -> None:
    cast = read_cast(move.text)
    state.named |= cast.areas
    moves.add_to_brief(
        state, "chat", move.model_copy(update={"text": cast.business or move.text}), gate
    )
    if state.brief and has_voice_part(move.text):
        state.brief.type = "voice"  # So that the planner asks about the voice technology.
