"""Reading the design, and writing its overview."""

from pydantic import Field

from builder.agents.building.compiling import compile_tool
from builder.agents.design.designing import MAX_ROUNDS
from builder.agents.design.overviews import set_overview
from builder.agents.drafts import require_revision
from builder.agents.identity import identity_setting
from builder.agents.library import library_tools
from builder.agents.mcp.desk import Desk, reading, writing
from builder.agents.mcp.registry import JSON, Nothing, tool
from builder.agents.mcp.tokens import Holder
from builder.agents.parsing import refusal
from builder.agents.planning import voice
from builder.agents.shapes.base import Shape
from builder.agents.shapes.capabilities import Identity
from builder.agents.shapes.overview import Overview
from builder.agents.tools.samples import check_examples
from studio.errors import Conflict
from studio.text import quoted

MAX_MESSAGES = 20
MAX_WAIT_SECONDS = 50
STILL_WAITING = {"author_moved": False}  # The server then waits, and asks again.


class Wait(Shape):
    seconds: int = Field(default=MAX_WAIT_SECONDS, ge=0, le=MAX_WAIT_SECONDS)


class Update(Shape):
    overview: Overview
    expected_revision: int = Field(description="The overview_revision that you read.")
    draft_revision: int = Field(description="The draft_revision that you read.")


@tool(read_only=True)
def get_design_state(holder: Holder, sent: Nothing) -> JSON:
    """The agent's type, the author's request, the conversation, the overview with its revision,
    any open questions, the build and its receipt, and the defaults to design with. Read it at the
    start of each turn: `next` says what is expected of you."""
    desk = reading(holder)
    state, gate = desk.state, desk.design.open_gate
    receipt, answers = state.receipt(desk.agent), state.brief.answers if state.brief else []
    latest = list(desk.design.messages.reverse().values("role", "text")[:MAX_MESSAGES])
    return {
        "type": desk.agent.type,
        "next": _next(desk),
        "original_request": state.brief.text if state.brief else "",
        "messages": latest[::-1],
        "answers": [{"question": a.question.prompt, "answer": a.wording} for a in answers],
        "pending_questions": gate and gate.as_block(),
        "question_forms_left": MAX_ROUNDS - (state.brief.rounds if state.brief else 0),
        "failed_test": state.failure and state.failure.model_dump(mode="json"),
        "overview": state.overview and state.overview.model_dump(mode="json"),
        "overview_revision": state.overview_revision,
        "draft_revision": desk.agent.revision,
        "out_of_date": state.is_out_of_date(desk.agent),
        "build": receipt and {"open": state.assistant_is_building, **receipt.as_shown()},
        "authoring_defaults": _defaults(desk),
    }


@tool(read_only=True)
def wait_for_author(holder: Holder, sent: Wait) -> JSON:
    """Wait until the author has sent a message, submitted answers or chosen Build draft, and then
    return the design's state. If `author_moved` is false, the time ran out: call it again."""
    desk = reading(holder)
    if not desk.state.waiting or desk.design.current_turn:
        return STILL_WAITING
    return {"author_moved": True, **get_design_state(holder, Nothing())}


@tool(read_only=False)
def update_design_state(holder: Holder, sent: Update) -> JSON:
    """Save the whole overview, which the author sees at once. It changes no draft. Keep each key,
    and all that the author did not ask to change. A tool with no `sample` is given one by the
    build. A test has no place for a result. It is refused while a build is open."""
    if problems := _tool_problems(sent.overview):
        raise refusal(problems)
    with writing(holder) as desk:
        state = desk.state
        if state.assistant_is_building:
            raise Conflict("The overview is frozen until the build ends.", code="build_running")
        if sent.expected_revision != state.overview_revision:
            message = f"The overview is at revision {state.overview_revision}. Read it again."
            raise Conflict(message, code="stale_revision")
        require_revision(desk.agent, sent.draft_revision)
        changed = set_overview(state, sent.overview, desk.agent.type)
        state.draft_seen = desk.agent.revision
    changes = [change.sentence for change in state.changes] if changed else []
    return {"overview_revision": state.overview_revision, "changes": changes}


def _tool_problems(overview: Overview) -> list[str]:
    """Found now, they need not hold up a build whose overview can no longer change."""
    library, problems = library_tools(), []
    for planned in overview.tools:
        if planned.source == "saved" and planned.saved_id not in library:
            problems.append(f"The tool {quoted(planned.name)} needs the id of a saved tool.")
        elif planned.sample:
            problems += check_examples(compile_tool(planned, overview, library))
    return problems


def _next(desk: Desk) -> str:
    if desk.design.has_ended:
        return "The conversation has ended. Only the author can reopen it."
    if desk.state.assistant_is_building:
        return "The author chose Build draft. Save the draft and its tests; complete the build."
    if desk.state.waiting:
        return "Answer the author's last message: ask questions, or update the overview and reply."
    return "Call wait_for_author."


def _defaults(desk: Desk) -> JSON:
    own = identity_setting()
    stacks = [
        {"label": option.label, "voice": voice.voice_stack(option.value).model_dump(mode="json")}
        for option in voice.OPTIONS
    ]
    baseline = desk.agent.drafts.get(revision=1).config.capabilities
    return {
        "capabilities": baseline.model_dump(mode="json"),
        "identity_for_protected_data": (own or Identity()).model_dump(mode="json"),
        "identity_is_the_organisations_own": own is not None,
        "voice_stacks": stacks if desk.agent.type == "voice" else [],
    }
