"""The business as a kind of design: which move is allowed when, and which step answers it."""

from collections.abc import Callable
from typing import Any

from django.urls import reverse

from builder.records.validation import check_plan, parse_plan
from builder.workspaces.kind import add_to_brief
from builder.workspaces.memory import PLAN
from sketch.business import building, showing, steps
from sketch.business.memory import Memory, blueprint_at
from sketch.business.parts import Parts
from sketch.business.reading.clauses import parts_asked_for
from sketch.tasks import warm_router
from studio.accounts.models import Member
from studio.conversations.kinds import DesignKind
from studio.conversations.models import Design, Gate
from studio.conversations.moves import SKIP, Move
from studio.conversations.run import Run
from studio.errors import Conflict, Invalid
from studio.text import quoted
from studio.work import Queue

Step = Callable[[Run, Memory], None]

# For each stage, the moves that it takes: the step that answers, and the move in words.
MOVES: dict[str, dict[str, tuple[Step, str]]] = {
    "interview": {
        "message": (steps.interview, ""),
        "answers": (steps.interview, ""),
        SKIP: (steps.interview, "Skip to the plan."),
    },
    PLAN: {
        "message": (steps.revise, ""),
        "restore": (steps.restore, "Put back what visitors need."),
        "confirm": (building.build, "Approved. Build it."),
        "reject": (steps.decline, "Decline this plan."),
    },
    "declined": {
        "message": (steps.interview, ""),
        "reopen": (steps.reopen, "Bring the plan back."),
    },
    "built": {
        "confirm": (building.build, ""),  # Only as an approval that is tried again.
        "retry_agent": (building.build, "Build the assistant."),
        "retry_page": (building.build, "Build the page."),
    },
}
PLACEHOLDERS = {
    "interview": "Tell me in your own words",
    PLAN: "Tell me what to change in the tables, the page or the assistant",
    "declined": "Describe what you would like instead",
}
STANDINGS = {
    "interview": ("Not started", "grey"),
    PLAN: ("Plan to review", "amber"),
    "declined": ("Declined", "grey"),
    "built": ("Built", "green"),
}
STOPPED = "Stopped. The parts that were finished stay, and may be public."
BUILT_ALREADY = (
    "This business is built. Change its workspace, its page or its assistant in that part's own "
    "conversation."
)


class BusinessKind(DesignKind):
    type = "business"
    agent = "business_builder"
    label = "Business"
    summary = "Tables, a public page and a chat assistant, all working together"
    icon = "building"
    templates = "business"
    hint = "Say what your business is called and does, with any prices and opening hours"
    order = 0
    needs = ("workspace", "page", "chat")
    examples = (
        (
            "Dog groomer",
            "I run Muddy Paws, a dog grooming salon, open Tuesday to Saturday 9am to 5pm. A full "
            "groom is £45 and a nail trim is £10. I want to track pets and appointments, a page "
            "where people can ask for a booking, and a chat assistant.",
        ),
        (
            "Bakery",
            "Crumb & Crust is a bakery in York. Birthday cakes start at £30. We keep losing track "
            "of cake orders, so we need a page and an assistant that take orders for us.",
        ),
        (
            "Electrician",
            "I am an electrician and need a website where people can ask for a quote, "
            "and somewhere to track my jobs.",
        ),
    )

    def asked_for(self, brief: str) -> bool:
        return len(parts_asked_for(brief)) > 1

    def set_up(self, design: Design) -> None:
        warm_router()

    def admit(self, design: Design, move: Move, gate: Gate | None) -> str:
        memory = Memory.of(design)
        stage = _stage(memory, gate.type if gate else None)
        if move.name not in MOVES[stage]:
            raise _not_now(move, stage)
        step, in_words = MOVES[stage][move.name]
        if move.plan is not None and step is not building.build:
            raise Invalid("An edited plan can be sent only to approve a plan.")
        if step is steps.interview:
            memory.brief = add_to_brief(None if memory.declined else memory.brief, move, gate)
            memory.declined = None
        elif move.name in building.RETRIES:
            _require_missing(memory, move.name)
        elif step is building.build and gate:
            _approve(gate, move)
        design.memory = memory.as_json()
        return in_words

    def queue_for(self, design: Design, move: Move, gate: Gate | None) -> Queue:
        return "turns" if _step(design, move, gate) in (steps.interview, steps.revise) else "builds"

    def run(self, run: Run) -> None:
        _step(run.design, run.move, run.gate)(run, Memory.of(run.design))

    def describe(self, design: Design) -> dict[str, Any]:
        return showing.describe(Memory.of(design))

    def result_path(self, design: Design) -> str | None:
        workspace = Parts.of(Memory.of(design)).workspace
        return reverse("workspace", args=[workspace.pk]) if workspace else None

    def page_context(self, design: Design, gate: Gate | None, actor: Member) -> dict[str, Any]:
        memory, turn = Memory.of(design), design.latest_turn
        at_hand = gate or (turn.gate if turn and turn.is_live else None)
        stage = _stage(memory, at_hand.type if at_hand else None)
        context = {"stage": stage, "placeholder": PLACEHOLDERS.get(stage)}
        if stage == PLAN and at_hand:
            return context | showing.review_context(blueprint_at(at_hand))
        if stage == "built":
            return context | showing.built_context(memory) | {"when_stopped": STOPPED}
        return context

    def standing(self, design: Design, gate_type: str | None) -> tuple[str, str]:
        memory = Memory.of(design)
        return (
            ("Partly built", "amber") if memory.failures else STANDINGS[_stage(memory, gate_type)]
        )


def _stage(memory: Memory, gate_type: str | None) -> str:
    if memory.approved:
        return "built"
    return PLAN if gate_type == PLAN else "declined" if memory.declined else "interview"


def _step(design: Design, move: Move, gate: Gate | None) -> Step:
    return MOVES[_stage(Memory.of(design), gate.type if gate else None)][move.name][0]


def _approve(gate: Gate, move: Move) -> None:
    """An edited plan is kept in the gate, and comes back if the build fails."""
    if move.plan is not None:
        gate.payload["plan"] = parse_plan(move.plan).model_dump(mode="json")
        gate.version += 1
    blueprint = blueprint_at(gate)
    check_plan(blueprint.proposal.plan)
    blueprint.inbox()


def _require_missing(memory: Memory, intent: str) -> None:
    part, parts = building.RETRIES[intent], Parts.of(memory)
    if parts.workspace is None:
        raise Conflict("The workspace has been deleted, so visitors' details would have no home.")
    if parts.has(part) or not (memory.approved and part in memory.approved.parts):
        raise Conflict("That part is not missing.", code="nothing_to_retry")


def _not_now(move: Move, stage: str) -> Invalid | Conflict:
    if not any(move.name in moves for moves in MOVES.values()):
        return Invalid(f"A business design has no intent {quoted(move.name)}.")
    if stage == "built":
        return Conflict(BUILT_ALREADY, code="built")
    return Conflict(f"{quoted(move.name)} does not apply at this point in the conversation.")
