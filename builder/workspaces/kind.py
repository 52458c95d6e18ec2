"""The workspace as a kind of design: which move is allowed when, and which step answers it."""

from collections.abc import Callable
from typing import Any

from django.urls import reverse

from builder.records.models import Workspace
from builder.records.snapshot import plan_of
from builder.records.validation import check_plan, parse_plan
from builder.workspaces import steps
from builder.workspaces.changing import steps as changing
from builder.workspaces.memory import PLAN, SHARE, Memory, lacks_detail, proposal_at
from builder.workspaces.planning import Brief
from builder.workspaces.sharing.actions import shared_plan
from studio.accounts.models import Member
from studio.conversations.kinds import DesignKind
from studio.conversations.models import Design, Gate
from studio.conversations.moves import SKIP, Move
from studio.conversations.run import Run
from studio.errors import Conflict, Invalid
from studio.questions import QuestionForm, passed_over
from studio.text import quoted
from studio.work import Queue

CHANGE = "change"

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
        "detail": (steps.detail, "Show me the details."),
        "confirm": (steps.build, "Approved. Build it."),
        "reject": (steps.decline, "Decline this plan."),
    },
    "declined": {
        "message": (steps.interview, ""),
        "reopen": (steps.reopen, "Bring the plan back."),
    },
    SHARE: {
        "message": (changing.request, ""),
        "confirm": (steps.share, "Share it as a template."),
        "reject": (steps.keep_private, "Keep it private."),
        "redesign": (steps.redesign, "Design it again."),
    },
    "built": {
        "message": (changing.request, ""),
        "answers": (changing.answer, ""),
        SKIP: (changing.answer, "Leave that out."),
        "undo": (changing.undo, "Undo the change."),
        "redesign": (steps.redesign, "Design it again."),
    },
    CHANGE: {
        "message": (changing.request, ""),
        "confirm": (changing.apply, "Approved. Make the change."),
        "reject": (changing.discard, "Discard this change."),
    },
}
NEED_NO_MODEL = (
    *(steps.decline, steps.reopen, steps.share, steps.keep_private),
    *(changing.apply, changing.discard, changing.undo),
)

PLACEHOLDERS = {
    "interview": "Tell me in your own words",
    PLAN: "Tell me what to change",
    "declined": "Describe what you would like instead",
    SHARE: "Tell me what to change in it",
    "built": "Tell me what to change in it",
    CHANGE: "Tell me what to do differently",
}
CHANGE_HINT = "Tell me what to change, such as “add a deposit to bookings, and a Cancelled status”"
STANDINGS = {
    "interview": ("Not started", "grey"),
    PLAN: ("Plan to review", "amber"),
    "declined": ("Declined", "grey"),
    SHARE: ("Built", "green"),
    "built": ("Built", "green"),
    CHANGE: ("Change to review", "amber"),
}


class WorkspaceKind(DesignKind):
    type = "workspace"
    agent = "workspace_builder"
    label = "Workspace"
    summary = "Tables, boards and rules to run your business"
    icon = "table"
    templates = "workspaces/design"
    order = 10
    fits = (
        "I need to keep track of my customers, jobs and invoices.",
        "A CRM for our sales team, with leads and deals in a pipeline.",
        "We manage everything in spreadsheets and on paper, and things get lost.",
        "A database with tables for members, payments and attendance.",
        "I run a small business and we keep forgetting follow-ups.",
        "Track our stock, suppliers and orders in one place.",
        "A board to organise projects, tasks and deadlines.",
        "I own a salon and never know who has paid and who owes us.",
        "A system to record appointments and who is due next.",
        "Somewhere to manage our properties, contracts and repairs.",
    )
    examples = (
        ("Music school", "I teach piano with two other tutors and we lose track of lesson fees."),
        (
            "Bike repairs",
            "We repair bicycles, and customers keep ringing to ask if theirs is ready.",
        ),
        (
            "Small charity",
            "Our charity needs to know who has given, and who is still to be thanked.",
        ),
        (
            "My own list",
            "Exactly these tables:\n"
            "- Suppliers: name, phone, email\n"
            "- Parts: name, cost, quantity, stock value = cost * quantity, "
            "status (In stock, Low, On order)\n"
            "Each part comes from one supplier.",
        ),
    )

    def admit(self, design: Design, move: Move, gate: Gate | None) -> str:
        memory = Memory.of(design)
        stage = _stage(memory, gate.type if gate else None)
        if move.name not in MOVES[stage]:
            raise _not_now(move)
        step, in_words = MOVES[stage][move.name]
        if move.plan is not None and step not in (steps.build, changing.apply):
            raise Invalid("An edited plan can be sent only to approve a plan.")
        workspace = _workspace(memory)
        if memory.workspace_id and not workspace and move.name != "reject":
            raise Conflict("The workspace has been deleted.")

        if step is steps.interview:
            memory.brief = add_to_brief(None if memory.declined else memory.brief, move, gate)
            memory.declined = None
        elif step is steps.build and gate:
            plan = proposal_at(gate).plan if move.plan is None else parse_plan(move.plan)
            check_plan(plan)
            if plan != proposal_at(gate).plan:  # If the build is stopped, this one comes back.
                gate.payload["plan"] = plan.model_dump(mode="json")
                gate.version += 1
        elif step is steps.redesign and not (memory.built and memory.built.basic):
            raise Conflict("Every table has been designed already.")
        elif move.plan is not None and gate and workspace:
            changing.amend(gate, workspace, parse_plan(move.plan))
        design.memory = memory.as_json()
        return in_words

    def queue_for(self, design: Design, move: Move, gate: Gate | None) -> Queue:
        step = _step(design, move, gate)
        ready = step is steps.build and gate and not lacks_detail(proposal_at(gate))
        return "builds" if ready or step in NEED_NO_MODEL else "turns"

    def run(self, run: Run) -> None:
        _step(run.design, run.move, run.gate)(run, Memory.of(run.design))

    def describe(self, design: Design) -> dict[str, Any]:
        return {name: design.memory.get(name) for name in ("workspace_id", "template_slug")}

    def result_path(self, design: Design) -> str | None:
        workspace = _workspace(Memory.of(design))
        return reverse("workspace", args=[workspace.pk]) if workspace else None

    def page_context(self, design: Design, gate: Gate | None, actor: Member) -> dict[str, Any]:
        memory, turn = Memory.of(design), design.latest_turn
        at_hand = gate or (turn.gate if turn and turn.is_live else None)
        stage = _stage(memory, at_hand.type if at_hand else None)
        workspace = _workspace(memory)
        proposal = proposal_at(at_hand) if at_hand and stage == PLAN else None
        return {
            "stage": stage,
            "placeholder": PLACEHOLDERS[stage] if workspace or not memory.workspace_id else None,
            "hint": CHANGE_HINT if workspace else None,
            "memory": memory,
            "proposal": proposal,
            "workspace": workspace,
            "difference": at_hand.payload["difference"] if at_hand and stage == CHANGE else None,
            "last_change": workspace and changing.last_change(workspace, memory),
            "built_plan": workspace and (shared_plan if stage == SHARE else plan_of)(workspace),
        }

    def standing(self, design: Design, gate_type: str | None) -> tuple[str, str]:
        return STANDINGS[_stage(Memory.of(design), gate_type)]


def _stage(memory: Memory, gate_type: str | None) -> str:
    if gate_type == PLAN and memory.workspace_id:
        return CHANGE
    if gate_type in (PLAN, SHARE):
        return gate_type
    return "built" if memory.workspace_id else "declined" if memory.declined else "interview"


def _step(design: Design, move: Move, gate: Gate | None) -> Step:
    return MOVES[_stage(Memory.of(design), gate.type if gate else None)][move.name][0]


def _workspace(memory: Memory) -> Workspace | None:
    return Workspace.objects.filter(pk=memory.workspace_id).first() if memory.workspace_id else None


def _not_now(move: Move) -> Invalid | Conflict:
    if not any(move.name in moves for moves in MOVES.values()):
        return Invalid(f"A workspace design has no intent {quoted(move.name)}.")
    return Conflict(f"{quoted(move.name)} does not apply at this point in the conversation.")


def add_to_brief(brief: Brief | None, move: Move, gate: Gate | None) -> Brief:
    if brief is None:
        return Brief(text=move.text)
    if move.text:
        brief.notes.append(move.text)
    if gate:
        brief.answers += move.answered or passed_over(QuestionForm(**gate.payload))
    return brief
