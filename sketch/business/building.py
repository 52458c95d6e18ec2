"""Building what was approved. Each part is one transaction, with no model in it.

A part commits together with the note that it is built, so a turn that is run again, after a
failure or a crash, makes only what is missing.
"""

import logging
from collections.abc import Callable

from django.utils import timezone

from builder.agents.building.checking import inspect
from builder.agents.building.saving import save_built_draft, save_built_tests
from builder.agents.design.building import approve
from builder.agents.design.overviews import set_overview
from builder.agents.design.state import State
from builder.agents.models import Agent
from builder.agents.planning import Brief
from builder.agents.publishing import versions
from builder.agents.verifying.methods import Site
from builder.records import outside
from builder.records.build import build_workspace
from builder.records.loading import schemas_of
from builder.workspaces.changing.opening import conversation_about
from builder.workspaces.steps import keep_pasted_rows_private
from sketch.access import changing, page_of
from sketch.business import replies
from sketch.business.memory import Blueprint, Memory, blueprint_at
from sketch.business.parts import Parts
from sketch.business.planning.assistant import CHAT
from sketch.business.planning.intake import Inbox, ids_in, inbox_of
from sketch.business.planning.page import connected
from sketch.business.planning.tables import CHAT_BUTTON
from sketch.business.reading.clauses import Part
from sketch.connections.sections import assistant_for
from sketch.models import Page
from sketch.publishing.actions import publish, standing_of
from sketch.starting import start_from
from sketch.timeline import Timeline
from studio.conversations.designs import create_design
from studio.conversations.leases import LeaseLost
from studio.conversations.models import Design
from studio.conversations.run import Run
from studio.errors import Conflict, Refusal

logger = logging.getLogger(__name__)

RETRIES: dict[str, Part] = {"retry_agent": "agent", "retry_page": "page"}
LABELS: dict[Part, str] = {
    "tables": "Build the workspace",
    "agent": "Build, check and publish the assistant",
    "page": "Publish the page, with its form",
}
UNEXPECTED = "Something went wrong in Sayso. The server's log says more."


def build(run: Run, memory: Memory) -> None:
    blueprint = memory.approved
    if blueprint is None:
        assert run.gate
        blueprint = blueprint_at(run.gate)
    parts = [RETRIES[run.move.intent]] if run.move.intent else blueprint.parts
    for part in parts:
        run.start(part, f"build_{part}", LABELS[part])
        if not _is_settled(part, memory, again=bool(run.move.intent)):
            memory = _attempt(run, memory, blueprint, part)
        run.finish(part, ok=part not in memory.failures)
    if failures := {part: why for part, why in memory.failures.items() if part in parts}:
        run.fail(replies.failed(failures))
    else:
        there = [part for part in parts if Parts.of(memory).has(part)]
        run.conclude(replies.built(blueprint, there, _inbox(memory, blueprint).table.name))


def _is_settled(part: Part, memory: Memory, *, again: bool) -> bool:
    """A part that the author has deleted comes back only if they ask for that very part."""
    made = {"tables": memory.workspace_id, "agent": memory.agent_id, "page": memory.page_id}[part]
    return Parts.of(memory).has(part) if again else made is not None


def _attempt(run: Run, memory: Memory, blueprint: Blueprint, part: Part) -> Memory:
    try:
        return _commit(run, memory, lambda after: MAKERS[part](run, after, blueprint), part)
    except LeaseLost:
        raise
    except Exception as error:
        if part == "tables":  # Nothing is built, so the plan goes back before the author.
            raise
        if not isinstance(error, Refusal):
            logger.exception("The %s of design %s could not be built.", part, run.design.pk)
        why = error.message if isinstance(error, Refusal) else UNEXPECTED
        return _commit(run, memory, lambda after: after.failures.update({part: why}), part)


def _commit(run: Run, memory: Memory, change: Callable[[Memory], None], part: Part) -> Memory:
    after = memory.model_copy(deep=True)
    after.failures.pop(part, None)
    with run.writing() as (design, turn):
        change(after)
        design.memory = after.as_json()
        design.suggest_title(after.approved.proposal.plan.template_name if after.approved else "")
        design.save()
        # With the workspace built, a turn that ends badly must not reopen the review.
        turn.gate = None
        turn.save(update_fields=["gate"])
    return after


def _make_workspace(run: Run, memory: Memory, blueprint: Blueprint) -> None:
    plan, actor = blueprint.proposal.plan, run.actor
    workspace = build_workspace(plan, actor=actor, creation_key=_key(run, "tables")).workspace
    keep_pasted_rows_private(blueprint.proposal, workspace)
    _adopt(run, conversation_about(workspace, actor=actor))
    memory.approved, memory.workspace_id = blueprint, workspace.pk
    memory.inbox = ids_in(blueprint.intake, plan, schemas_of([workspace])[0])


def _make_agent(run: Run, memory: Memory, blueprint: Blueprint) -> None:
    """As its own conversation would, so that it can go on there."""
    actor, overview = run.actor, blueprint.agent(_inbox(memory, blueprint))
    assert overview
    design, _ = create_design(type=CHAT, prompt="", creation_key=_key(run, "agent"), actor=actor)
    agent, state = design.agent, State(brief=Brief(type=CHAT, text=overview.description))
    set_overview(state, overview, CHAT)
    approve(state, agent)
    save_built_draft(agent, state, actor=actor)
    save_built_tests(agent, state)
    assert state.build
    state.build.receipt = receipt = inspect(agent, state)
    if not receipt.ready:
        raise Conflict(receipt.missing[0])
    design.memory = state.as_json()
    design.suggest_title(overview.title)
    _adopt(run, design)
    agent.handed_off_at = timezone.now()
    agent.save(update_fields=["handed_off_at"])
    # The warnings left are that its tests have not run, and that no webhook hears of handovers.
    versions.publish(agent, agent.revision, site=Site(""), actor=actor, despite_warnings=True)
    memory.agent_id = agent.pk
    if page := Parts.of(memory).page:
        _put_on_page(run, page, agent, blueprint.intake.worded(CHAT_BUTTON))


def _make_page(run: Run, memory: Memory, blueprint: Blueprint) -> None:
    agent, sketch, actor = Parts.of(memory).agent, blueprint.sketch, run.actor
    content = connected(sketch, _inbox(memory, blueprint), assistant_for(agent) if agent else None)
    title = f"{blueprint.proposal.plan.template_name} page"
    design, _ = start_from(
        content,
        sketch.style,
        title=title,
        goal=sketch.goal,
        creation_key=_key(run, "page"),
        actor=actor,
    )
    _adopt(run, design)
    publish(page_of(design), actor=actor)
    memory.page_id = design.pk


MAKERS = {"tables": _make_workspace, "agent": _make_agent, "page": _make_page}


def _put_on_page(run: Run, page: Page, agent: Agent, button: str) -> None:
    """The page is published again only if that puts out nothing else that is new."""
    as_published = standing_of(page).status == "published"
    with changing(page, run.actor) as page:
        chat = assistant_for(agent, button=button)
        timeline = Timeline(page)
        content = page.content.model_copy(update={"assistant": chat})
        timeline.add(content, page.style, timeline.scope, "Added the assistant.")
        timeline.save()
    if as_published:
        publish(page, actor=run.actor)


def _inbox(memory: Memory, blueprint: Blueprint) -> Inbox:
    assert memory.workspace_id and memory.inbox
    table = outside.find_table(memory.workspace_id, memory.inbox.table)
    return inbox_of(blueprint.intake, memory.inbox, table)


def _adopt(run: Run, design: Design) -> None:
    design.part_of = run.design
    design.save()


def _key(run: Run, part: Part) -> str:
    return f"business-{run.design.pk}-{part}"
