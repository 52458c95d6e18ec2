"""The turns that come before approval. None of them builds or publishes anything."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from builder.records.validation import check_plan
from builder.workspaces import replies as workspace_replies
from sketch.business import replies
from sketch.business.interview import next_form
from sketch.business.memory import Blueprint, Memory, blueprint_at, review_gate
from sketch.business.planning.assistant import plan_assistant
from sketch.business.planning.page import plan_page
from sketch.business.planning.tables import plan_tables, provide_inbox
from sketch.business.reading.wishes import Wishes, read_wishes
from sketch.business.revising import Reviser
from studio.conversations.moves import SKIP
from studio.conversations.reading import read_references
from studio.conversations.run import NewGate, Run
from studio.engines import registry
from studio.engines.errors import EngineError


@dataclass
class _AsNotes:
    """The planner's many steps are told as notes, so that the checklist has a row a part."""

    run: Run

    def note(self, text: str) -> None:
        self.run.note(text)

    def start(self, step_id: str, tool: str, label: str) -> None:
        self.run.note(label)

    def finish(self, step_id: str, ok: bool = True) -> None:
        pass


def interview(run: Run, memory: Memory) -> None:
    """Ask what is still open, or else propose all three parts."""
    model = registry.status(registry.Choice(**run.design.engine))
    if model.phase == "off":  # Better said now than after the questions.
        raise EngineError(model.message)
    assert memory.brief
    run.note("Sorting what is for the tables, the page and the assistant")
    wishes = _wishes(run, memory)
    if run.move.intent != SKIP and (form := next_form(run.model, wishes, run)):
        text = workspace_replies.questions(form, first=memory.brief.rounds == 0)
        memory.brief.rounds += 1
        run.conclude(text, gate=NewGate.asking(form), memory=memory.as_json(), title=wishes.name)
        return
    with _step(run, "tables", "Planning the tables"):
        proposal, intake = plan_tables(run.model, wishes, _AsNotes(run))
    has_page, outline = "page" not in wishes.refused, None
    with _step(run, "page", "Writing the page" if has_page else "Gathering the facts"):
        sketch = plan_page(run.model, wishes)
    if "agent" not in wishes.refused:
        with _step(run, "agent", "Designing the assistant"):
            outline = plan_assistant(run, wishes)
    blueprint = Blueprint(
        proposal=proposal, intake=intake, sketch=sketch, has_page=has_page, outline=outline
    )
    _propose(run, blueprint, replies.proposal(blueprint, wishes.left_out))


def revise(run: Run, memory: Memory) -> None:
    assert run.gate
    before = blueprint_at(run.gate)
    reviser = Reviser(
        run, before.model_copy(deep=True), lambda: _wishes(run, memory), _AsNotes(run)
    )
    reviser.follow(run.move.text)
    _propose(run, reviser.blueprint, replies.revision(before, reviser.blueprint, reviser.remarks))


def restore(run: Run, memory: Memory) -> None:
    """After an edit by hand has taken away the table for visitors, or a field that they need."""
    assert run.gate
    blueprint = blueprint_at(run.gate)
    provide_inbox(blueprint.proposal, blueprint.intake)
    _propose(run, blueprint, replies.restored(blueprint))


def decline(run: Run, memory: Memory) -> None:
    assert run.gate
    memory.declined = blueprint_at(run.gate)
    run.conclude(workspace_replies.DECLINED, memory=memory.as_json())


def reopen(run: Run, memory: Memory) -> None:
    assert memory.declined
    gate, memory.declined = review_gate(memory.declined), None
    run.conclude(workspace_replies.REOPENED, gate=gate, memory=memory.as_json())


def _propose(run: Run, blueprint: Blueprint, text: str) -> None:
    plan = blueprint.proposal.plan
    check_plan(plan)
    run.conclude(text, gate=review_gate(blueprint), title=plan.template_name)


def _wishes(run: Run, memory: Memory) -> Wishes:
    assert memory.brief
    references = [each.text for each in read_references(run)]
    return read_wishes(run.model, memory.brief.model_copy(update={"references": references}))


@contextmanager
def _step(run: Run, part: str, label: str) -> Iterator[None]:
    run.start(part, f"plan_{part}", label)
    yield
    run.finish(part)
