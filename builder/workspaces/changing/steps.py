"""The turns of a change. Only `apply` and `undo` write to the workspace."""

from builder.records.changes import actions, undoing
from builder.records.changes.difference import difference
from builder.records.changes.models import StructureChange
from builder.records.changes.preparing import prepare
from builder.records.models import Workspace
from builder.records.plan import Plan
from builder.records.workspaces import access_workspace
from builder.workspaces.changing.requests import Pending, Request, read_request
from builder.workspaces.memory import PLAN, Memory
from builder.workspaces.planning.language.names import mentions
from builder.workspaces.planning.language.vocabulary import words_for
from studio.conversations.models import Gate
from studio.conversations.moves import SKIP
from studio.conversations.run import NewGate, Run
from studio.errors import Conflict, Invalid
from studio.questions import MAX_QUESTIONS, QuestionForm
from studio.text import counted

MAX_ROUNDS = 3
HOW_TO_ASK = (
    "Nothing has changed. Name the table and what you want, as in “add a deposit to bookings”, "
    "or make the change by hand under Structure."
)
DISCARDED = "Discarded: the workspace is as it was."


def request(run: Run, memory: Memory) -> None:
    """A new change, or a refinement of the one that waits."""
    waiting = pending_at(run.gate) if run.gate and run.gate.type == PLAN else None
    text = run.move.text.strip(" .!")
    words = words_for(text)
    if words.is_a(words.trimmed(text, "courtesy", "trailing"), "undo"):
        return discard(run, memory) if waiting else undo(run, memory)
    if memory.changing and run.gate and run.gate.type == Gate.QUESTIONS:
        return _written_answer(run, memory, memory.changing, run.gate)
    return _read(run, memory, Request(text=run.move.text, refines=waiting))


def answer(run: Run, memory: Memory) -> None:
    assert memory.changing
    asked, answered = memory.changing, run.move.answered
    for each in answered:
        asked.answers[each.question.id] = each.chosen[0].label if each.chosen else each.text
    if run.move.intent == SKIP or any(each.unsure and each.question.options for each in answered):
        asked.rounds = MAX_ROUNDS
    _read(run, memory, asked)


def apply(run: Run, memory: Memory) -> None:
    assert run.gate
    pending, shown = pending_at(run.gate), run.gate.payload["difference"]
    approved = [line["text"] for line in shown]
    try:
        # The change and the end of the turn commit together, so a stopped turn changes nothing.
        with run.writing():
            workspace = _workspace(run, memory)
            change = actions.make_change(
                workspace, pending.edit, actor=run.actor, approved=approved
            )
            memory.changes.append(change.pk)
            text = (
                f"Done: {counted(len(approved), 'change')} made. You can undo it, or ask for more."
            )
            run.conclude(text, memory=memory.as_json(), title=pending.edit.plan.template_name)
    except (Conflict, Invalid):
        _propose(run, memory, pending, ["The workspace changed meanwhile, so nothing was applied."])


def discard(run: Run, memory: Memory) -> None:
    memory.changing = None
    run.conclude(DISCARDED, memory=memory.as_json())


def undo(run: Run, memory: Memory) -> None:
    with run.writing():
        change = last_change(_workspace(run, memory), memory)
        text = "No change from this conversation is left to undo."
        try:
            if change:
                undoing.undo_change(change, actor=run.actor)
                text = "\n".join(["Undone:", *(f"• {line}" for line in change.sentences)])
        except Conflict as refusal:
            text = refusal.message
        run.conclude(text)


def last_change(workspace: Workspace, memory: Memory) -> StructureChange | None:
    changes = undoing.changes_of(workspace).filter(pk__in=memory.changes)
    return changes.filter(undone_at=None, final=False).first()


def pending_at(gate: Gate) -> Pending:
    return Pending.model_validate(gate.memo)


def _written_answer(run: Run, memory: Memory, asked: Request, gate: Gate) -> None:
    """Words in place of the form: one of its choices, or else another request altogether."""
    answers = {}
    for question in QuestionForm(**gate.payload).questions:
        if question.type == "text":
            answers[question.id] = run.move.text
        for option in question.options:
            names = [option.label, *option.label.split(" in ")[1:]]
            if len(run.move.text.split()) <= 4 and mentions(run.move.text, names):
                answers[question.id] = option.label
    asked.answers |= answers
    _read(run, memory, asked if answers else Request(text=run.move.text, refines=asked.refines))


def _read(run: Run, memory: Memory, asked: Request) -> None:
    memory.changing = None
    try:
        reading = read_request(run.model, _workspace(run, memory), asked, run)
    except Conflict as refusal:
        run.conclude(f"{refusal.message} {DISCARDED} Ask for it again.", memory=memory.as_json())
        return
    questions = list({question.id: question for question in reading.questions}.values())
    if questions and asked.rounds < MAX_ROUNDS:
        memory.changing = asked.model_copy(update={"rounds": asked.rounds + 1})
        form = QuestionForm(
            title="About this change",
            questions=questions[:MAX_QUESTIONS],
            skip_label="Leave that out",
        )
        text = "I need to check, so that I change the right thing."
        run.conclude(text, gate=NewGate.asking(form), memory=memory.as_json())
        return
    unanswered = [f"I left out the part that needed an answer: {q.prompt}" for q in questions]
    _propose(run, memory, reading.pending, [*reading.notices, *unanswered], asked.refines)


def _propose(
    run: Run, memory: Memory, pending: Pending, notices: list[str], earlier: Pending | None = None
) -> None:
    """If the change cannot be made, the one that it refined goes on waiting."""
    try:
        gate = change_gate(_workspace(run, memory), pending)
    except (Conflict, Invalid) as refusal:
        if earlier:
            return _propose(run, memory, earlier, [*notices, refusal.message])
        texts, gate = [*notices, refusal.message, "Nothing has changed."], None
    else:
        texts = [*notices, "Here is what would change. Nothing happens until you approve."]
        if gate and not gate.payload["difference"]:
            texts, gate = [*notices, HOW_TO_ASK], None
    return run.conclude("\n\n".join(texts), gate=gate, memory=memory.as_json())


def amend(gate: Gate, workspace: Workspace, plan: Plan) -> None:
    """Put the author's own edit of the changed plan in its place."""
    pending = pending_at(gate)
    pending.edit.plan = plan
    amended = change_gate(workspace, pending)
    gate.payload, gate.memo, gate.version = amended.payload, amended.memo, gate.version + 1


def change_gate(workspace: Workspace, pending: Pending) -> NewGate:
    lines = difference(prepare(workspace, pending.edit))
    payload = {
        "plan": pending.edit.plan.model_dump(mode="json"),
        "reduced": False,
        "difference": [line.model_dump() for line in lines],
    }
    return NewGate(PLAN, payload, pending.model_dump(mode="json"))


def _workspace(run: Run, memory: Memory) -> Workspace:
    assert memory.workspace_id
    return access_workspace(run.actor, memory.workspace_id, edit=True)
