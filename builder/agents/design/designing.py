"""The turns that write the overview. None of them can save the draft."""

import hashlib
from dataclasses import dataclass

from builder.agents import planning
from builder.agents.design import replies
from builder.agents.design.building import approve, build
from builder.agents.design.live import keep
from builder.agents.design.overviews import set_overview, take_in_draft
from builder.agents.design.research import at_hand, research
from builder.agents.design.state import State, builds
from builder.agents.models import Agent
from builder.agents.planning.interface import Brief, Reference, Revision
from builder.agents.planning.revising.messages import NOTHING
from builder.agents.shapes.overview import Overview
from builder.agents.tables import proposing
from builder.agents.tables.proposing import sentences_of
from studio.conversations.reading import read_references
from studio.conversations.run import NewGate, Run
from studio.questions import QuestionForm

MAX_ROUNDS = 3
SKIP_LABEL = "Build without questions"


@dataclass
class Progress:
    run: Run
    state: State

    def note(self, text: str) -> None:
        self.run.note(text)

    def show(self, overview: Overview) -> None:
        with self.run.writing() as (design, turn):
            self.state.partial = overview.model_copy(deep=True)
            keep(design, self.state, turn)


def propose(run: Run, state: State) -> None:
    overview = first_overview(run, state, run.design.agent)
    if overview is None:
        return
    assert state.brief
    said = [state.brief.text, *state.brief.notes]
    proposing.propose(overview, "\n".join(said), proposing.tables_of(run.actor))
    set_overview(state, overview, run.design.type)
    if builds(run.move):
        approve(state, run.design.agent)
        build(run, state)
    else:
        assert state.overview
        run.conclude(replies.proposal(state.overview), memory=state.as_json(), title=overview.title)


def first_overview(run: Run, state: State, agent: Agent) -> Overview | None:
    """None if the turn has ended instead, with a plain answer or with what is still open."""
    brief, one_shot = _brief(run, state), builds(run.move)
    if not one_shot and (reply := _plain_answer(run, state, brief)):
        _forget_question(state)
        run.conclude(reply, memory=state.as_json())
        return None
    found = research(run, state, agent, "\n".join([brief.text, *brief.notes]))
    may_ask = not one_shot and brief.rounds < MAX_ROUNDS
    if may_ask and (form := planning.next_form(run.model, brief, found)):
        _ask(run, state, form)
        return None
    overview = planning.design(run.model, brief, found, Progress(run, state))
    state.read = [_digest(each) for each in brief.references]
    return overview


def revise(run: Run, state: State) -> None:
    assert state.overview
    answers = "\n".join(f"{each.question.prompt} {each.wording}" for each in run.move.answered)
    _conclude(run, state, _with_tables(run, state, state.overview, run.move.text or answers))


def _with_tables(run: Run, state: State, overview: Overview, message: str) -> Revision:
    """Code follows the sentences that are about a workspace's tables. The rest go as usual."""
    edited, tables = overview.model_copy(deep=True), proposing.tables_of(run.actor)
    said = [(text, proposing.follow(edited, text, tables)) for text in sentences_of(message)]
    if all(remark is None for _, remark in said):
        return revised(run, state, overview, message)
    rest = " ".join(text for text, remark in said if remark is None)
    revision = revised(run, state, edited, rest) if rest else Revision()
    remarks = [remark for _, remark in said if remark]
    if revision.reply != NOTHING:
        remarks.append(revision.reply)
    return Revision(overview=revision.overview or edited, reply=" ".join(remarks).strip())


def revised(run: Run, state: State, overview: Overview, message: str) -> Revision:
    brief = _brief(run, state)
    brief.references = [each for each in brief.references if _digest(each) not in state.read]
    run.note("Working out what changes")
    found = at_hand(run.actor, state)
    revision = planning.revise(run.model, overview, message, brief, found)
    if revision.overview:
        state.read += [_digest(each) for each in brief.references]
    return revision


def fix(run: Run, state: State) -> None:
    """It is the draft that failed, so the design catches up with the draft first."""
    assert state.failure
    if state.is_out_of_date(run.design.agent):
        run.note("Taking in what was changed in the editor")
        take_in_draft(state, run.design.agent)
    assert state.overview
    run.note("Reading the failed test")
    failure, state.failure = state.failure, None
    _conclude(run, state, planning.fix(run.model, state.overview, failure.case, failure.reasons))


def review(run: Run, state: State) -> None:
    changed = take_in_draft(state, run.design.agent)
    assert state.overview
    reply = replies.edits(state.changes) if changed else replies.ALL_SEEN
    run.conclude(reply, memory=state.as_json(), title=state.overview.title)


def _conclude(run: Run, state: State, revision: Revision) -> None:
    if revision.overview and set_overview(state, revision.overview, run.design.type):
        built = replies.BUILD_AGAIN if state.built else ""
        stale = replies.OUT_OF_DATE if state.is_out_of_date(run.design.agent) else ""
        reply = replies.edits(state.changes, revision.reply, built, stale)
    else:
        reply = revision.reply or replies.NO_CHANGE
    assert state.overview
    run.conclude(reply, memory=state.as_json(), title=state.overview.title)


def _ask(run: Run, state: State, form: QuestionForm) -> None:
    assert state.brief
    reply = replies.questions(len(form.questions), first=state.brief.rounds == 0)
    state.brief.rounds += 1
    form = form.model_copy(update={"skip_label": SKIP_LABEL, "exclusive": True})
    run.conclude(reply, gate=NewGate.asking(form), memory=state.as_json())


def _brief(run: Run, state: State) -> Brief:
    assert state.brief
    references = [Reference(**each._asdict()) for each in read_references(run)]
    return state.brief.model_copy(update={"references": references})


def _plain_answer(run: Run, state: State, brief: Brief) -> str | None:
    text = run.move.text
    return text and planning.answer(run.model, text, brief, at_hand(run.actor, state))


def _forget_question(state: State) -> None:
    """A question about Sayso says nothing of the business."""
    if state.brief and state.brief.notes:
        state.brief.notes.pop()
    elif state.brief and not state.brief.rounds:
        state.brief = None


def _digest(reference: Reference) -> str:
    return hashlib.sha256(reference.text.encode()).hexdigest()
