"""The turns of a demo's conversation. Only the build creates or changes an agent."""

import re

from builder.agents.demos import building
from builder.agents.demos.designing import replies
from builder.agents.demos.designing.areas import share_out
from builder.agents.demos.designing.edits import CastEditor
from builder.agents.demos.designing.project import project_of
from builder.agents.demos.designing.state import DemoState
from builder.agents.demos.readiness import standing_of
from builder.agents.design import designing
from builder.agents.design import replies as agent_replies
from builder.agents.design.building import require_approved
from builder.agents.design.live import keep
from builder.agents.design.overviews import set_overview
from builder.agents.design.state import builds
from builder.agents.models import Agent
from builder.agents.planning.interface import Revision
from studio.conversations.run import Run


def propose(run: Run, state: DemoState) -> None:
    assert state.brief
    whole = designing.first_overview(run, state, Agent(type=state.brief.type))
    if whole is None:
        return
    run.note("Sharing the work out among the specialists")
    whole.title = _title(whole.title)
    whole.facts = [fact for fact in whole.facts if not _asks_for_the_demo(fact, whole.description)]
    share_out(run.model, whole, state.named)
    set_overview(state, whole, "chat")
    if builds(run.move):
        state.approve()
        build(run, state)
    else:
        reply = replies.proposal(project_of(whole), whole.deferred)
        run.conclude(reply, memory=state.as_json(), title=whole.title)


def revise(run: Run, state: DemoState) -> None:
    assert state.overview
    editor = CastEditor(state.overview)
    editor.follow(run.move.text)
    revision = Revision()
    if editor.rest or not run.move.text:
        revision = designing.revised(run, state, editor.overview, "\n\n".join(editor.rest))
    whole = revision.overview or editor.overview
    share_out(run.model, whole, editor.named)
    remarks = [*editor.remarks, revision.reply]
    if set_overview(state, whole, "chat"):
        reply = agent_replies.edits(
            state.changes, *remarks, replies.BUILD_AGAIN if state.build else ""
        )
    else:
        reply = " ".join(filter(None, remarks)) or agent_replies.NO_CHANGE
    run.conclude(reply, memory=state.as_json(), title=whole.title)


def build(run: Run, state: DemoState) -> None:
    approved, actor = require_approved(state), run.actor
    assert state.overview
    run.note("Building each agent")
    with run.writing() as (design, turn):
        left = building.save_components(design, state.overview, approved, actor=actor)
        keep(design, state, turn)

    run.note("Checking each agent against its part of the design, and each connection")
    checked = building.inspect_components(design.demo)
    with run.writing():
        for component in checked:
            design.demo.components.filter(pk=component.pk).update(memory=component.memory)
        standing = standing_of(design.demo)
        for number, (label, ok) in enumerate(standing.checks):
            run.start(f"check-{number}", "complete_design_build", label)
            run.finish(f"check-{number}", ok)
        run.conclude(replies.closing(standing, left), memory=state.as_json())


def _title(agents_title: str) -> str:
    name = re.sub(r"(?i)^(chat|voice) agent$|(\s*\b(agent|assistant|demo))+$", "", agents_title)
    return f"{name[:150] or 'Multi-agent'} demo"


def _asks_for_the_demo(fact: str, description: str) -> bool:
    """ "I need a demo for Acme" is nothing to tell a visitor."""
    return description.startswith(fact) and bool(re.fullmatch(r"(?i)\D*\bdemo\b\D*", fact))
