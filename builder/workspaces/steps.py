"""The work of each turn of a workspace design. The model proposes; only `build` writes tables."""

from uuid import UUID

from builder.records import build as builder
from builder.records.models import Workspace
from builder.records.validation import check_plan
from builder.records.workspaces import access_workspace
from builder.workspaces import planning, replies
from builder.workspaces.difference import plan_difference
from builder.workspaces.memory import SHARE, Memory, lacks_detail, plan_gate, proposal_at
from builder.workspaces.planning import Brief, Proposal
from builder.workspaces.sharing.actions import keep_samples_private, share_workspace, shared_plan
from catalog.models import Source
from studio.conversations.moves import SKIP
from studio.conversations.reading import read_references
from studio.conversations.run import NewGate, Run

MAX_ROUNDS = 3


def interview(run: Run, memory: Memory) -> None:
    """Ask what is still open, or else propose the outline."""
    brief = _brief(run, memory)
    if run.move.intent != SKIP and brief.rounds < MAX_ROUNDS:
        form = planning.next_questions(run.model, brief, run)
        if form:
            text = replies.questions(form, first=brief.rounds == 0)
            memory.brief = brief.model_copy(update={"rounds": brief.rounds + 1, "references": []})
            run.conclude(text, gate=NewGate.asking(form), memory=memory.as_json())
            return
    proposal = planning.propose_outline(run.model, brief, run)
    _propose(run, proposal, replies.outline(proposal))


def revise(run: Run, memory: Memory) -> None:
    before = _proposal(run)
    after = planning.revise(run.model, _brief(run, memory), before, run.move.text, run)
    notices = [notice for notice in after.notices if notice not in before.notices]
    _propose(run, after, replies.revision(plan_difference(before.plan, after.plan), notices))


def detail(run: Run, memory: Memory) -> None:
    proposal = planning.design_details(run.model, _brief(run, memory), _proposal(run), run)
    _propose(run, proposal, replies.details(proposal))


def decline(run: Run, memory: Memory) -> None:
    memory.declined = _proposal(run)
    run.conclude(replies.DECLINED, memory=memory.as_json())


def reopen(run: Run, memory: Memory) -> None:
    assert memory.declined
    gate, memory.declined = plan_gate(memory.declined), None
    run.conclude(replies.REOPENED, gate=gate, memory=memory.as_json())


def build(run: Run, memory: Memory) -> None:
    proposal = _proposal(run)
    if lacks_detail(proposal):
        proposal = planning.design_details(run.model, _brief(run, memory), proposal, run)
    run.note("Building the workspace")
    # The tables and the end of the turn commit together, so a stopped turn builds nothing.
    with run.writing():
        key = f"design-{run.design.pk}"
        built = builder.build_workspace(proposal.plan, actor=run.actor, creation_key=key)
        run.tick_off(built.steps)
        keep_pasted_rows_private(proposal, built.workspace)
        memory.built, memory.workspace_id = proposal, built.workspace.pk
        run.conclude(
            replies.summary(proposal),
            gate=_share_offer(built.workspace),
            memory=memory.as_json(),
            title=built.workspace.name,
        )


def redesign(run: Run, memory: Memory) -> None:
    """Design again the tables that were built with basic fields, and add what is new."""
    assert memory.built
    brief, proposal, names = _brief(run, memory), memory.built, memory.built.basic
    for name in names:
        proposal = planning.redesign_table(run.model, brief, proposal, name, run)
    mended = [name for name in names if name not in proposal.basic]
    with run.writing():
        workspace = _workspace(run, memory.workspace_id)
        for table in proposal.plan.objects:
            if table.name in mended:
                run.tick_off(builder.add_fields(workspace, table, actor=run.actor).steps)
        memory.built = proposal
        run.conclude(
            replies.redesigned(mended, proposal.basic),
            gate=_share_offer(workspace) if run.gate else None,
            memory=memory.as_json(),
        )


def share(run: Run, memory: Memory) -> None:
    with run.writing():
        workspace = _workspace(run, memory.workspace_id)
        memory.template_slug = share_workspace(workspace, actor=run.actor, source=Source.OFFER).slug
        run.conclude(replies.SHARED, memory=memory.as_json())


def keep_private(run: Run, memory: Memory) -> None:
    run.conclude(replies.KEPT_PRIVATE)


def _propose(run: Run, proposal: Proposal, text: str) -> None:
    check_plan(proposal.plan)
    run.conclude(text, gate=plan_gate(proposal), title=proposal.plan.template_name)


def keep_pasted_rows_private(proposal: Proposal, workspace: Workspace) -> None:
    wished = proposal.memory.tables.values()
    if any(any(field.values) for table in wished for field in table.fields):
        keep_samples_private(workspace)


def _share_offer(workspace: Workspace) -> NewGate:
    return NewGate(SHARE, {"plan": shared_plan(workspace).model_dump(mode="json")})


def _brief(run: Run, memory: Memory) -> Brief:
    assert memory.brief
    references = [each.text for each in read_references(run)]
    return memory.brief.model_copy(update={"references": references})


def _proposal(run: Run) -> Proposal:
    assert run.gate
    return proposal_at(run.gate)


def _workspace(run: Run, workspace_id: UUID | None) -> Workspace:
    assert workspace_id
    return access_workspace(run.actor, workspace_id, edit=True)
