"""Which move is allowed when, and which step answers it."""

from collections.abc import Callable
from typing import cast

from builder.agents.design import building, designing, relaying
from builder.agents.design.overviews import set_overview
from builder.agents.design.state import BUILD, CONNECT, FIX, OVERWRITE, REVIEW, State, builds
from builder.agents.models import AssistantToken
from builder.agents.planning.interface import Brief
from builder.agents.shapes.base import AgentType
from studio.conversations.models import Design, Gate
from studio.conversations.moves import SKIP, Move
from studio.conversations.run import Run
from studio.errors import Conflict, Invalid
from studio.questions import QuestionForm, passed_over
from studio.text import quoted

Step = Callable[[Run, State], None]

IN_WORDS = {
    "message": "",
    "answers": "",
    SKIP: "Build without questions.",
    BUILD: "Build the draft.",
    OVERWRITE: "Build the draft, with the design's version of what clashed.",
    REVIEW: "Review the draft.",
    FIX: "Fix the test {test}.",
    CONNECT: "Use my own assistant.",
}
NEED_A_MODEL = (designing.propose, designing.revise, designing.fix)


def admit(design: Design, move: Move, gate: Gate | None) -> str:
    if move.name not in IN_WORDS:
        raise Invalid(f"An agent's design has no intent {quoted(move.name)}.")
    state = State.of(design)
    state.end_assistants_build()
    state.waiting, state.partial = False, None
    if move.name != FIX:
        state.failure = None
    if move.name in (BUILD, OVERWRITE):
        _approve(design, state, move)
    elif move.name in ("message", "answers", SKIP):
        add_to_brief(state, cast(AgentType, design.type), move, gate)
    elif not _applies(design, state, move.name):
        raise Conflict(f"{quoted(move.name)} does not apply at this point in the conversation.")
    design.memory = state.as_json()
    return IN_WORDS[move.name].format(test=state.failure and quoted(state.failure.case.title))


def step_for(design: Design, state: State, move: Move) -> Step:
    if move.name == REVIEW:
        return designing.review
    if move.name == CONNECT:
        return relaying.greet
    if is_connected(design):
        return relaying.open_build if move.name in (BUILD, OVERWRITE) else relaying.relay
    if move.name in (BUILD, OVERWRITE):
        return building.build
    if move.name == FIX:
        return designing.fix
    if state.overview is None:
        return designing.propose
    # A one-shot turn that is run again may have written its overview already.
    return building.build if builds(move) else designing.revise


def is_connected(design: Design) -> bool:
    return AssistantToken.objects.filter(design=design).exists()


def require_buildable(state: State, move: Move) -> None:
    if move.design_revision is None:
        raise Conflict(
            "Send the design_revision that you saw: a build is of that revision.",
            code="stale_revision",
        )
    if state.overview is None:
        raise Conflict(
            "There is no design to build yet. Describe the agent first.", code="no_design"
        )


def _approve(design: Design, state: State, move: Move) -> None:
    require_buildable(state, move)
    assert state.overview
    set_overview(state, state.overview, design.type)  # The library may have lost a tool since.
    building.approve(state, design.agent, overwrite=move.name == OVERWRITE)


def _applies(design: Design, state: State, intent: str) -> bool:
    if intent == CONNECT:
        return is_connected(design)
    return bool(state.overview and (state.failure if intent == FIX else state.built))


def add_to_brief(state: State, agent_type: AgentType, move: Move, gate: Gate | None) -> None:
    if state.brief is None:
        state.brief = Brief(type=agent_type, text=move.text)
    elif move.text and state.overview is None:
        state.brief.notes.append(move.text)
    if gate:
        state.brief.answers += move.answered or passed_over(QuestionForm(**gate.payload))
