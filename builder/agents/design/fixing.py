"""From the editor back to the conversation: to change an agent by talking, or to fix a test."""

import uuid

from django.db import transaction
from django.utils import timezone

from builder.agents.access import access_agent, lock_agent
from builder.agents.building.compiling import as_overview, compile_overview
from builder.agents.design.overviews import set_overview
from builder.agents.design.state import FIX, Failure, State
from builder.agents.library import library_tools
from builder.agents.models import Agent, SavedTest
from builder.agents.planning.interface import Brief
from builder.agents.shapes.overview import Overview
from builder.agents.validation import case_problems
from studio.accounts.models import Member
from studio.conversations.access import lock_design
from studio.conversations.admission import admit
from studio.conversations.designs import create_design
from studio.conversations.models import Design
from studio.conversations.moves import MAX_MESSAGE_LENGTH, Move
from studio.errors import Forbidden
from studio.text import UNSTORABLE

MAX_PROPOSED_TESTS = 60


@transaction.atomic
def propose_fix(test: SavedTest, failure: str, *, actor: Member) -> Design:
    """Start a turn that proposes a change. The draft stays as it is until the author builds."""
    design = design_of(access_agent(actor, test.agent_id, edit=True), actor=actor)
    state = State.of(design)
    reasons = UNSTORABLE.sub("", failure)[:MAX_MESSAGE_LENGTH]
    state.failure = Failure(case=test.case, reasons=reasons)
    design.memory = state.as_json()
    design.save()
    admit(design, Move(action="intent", intent=FIX), request_id=str(uuid.uuid4()), actor=actor)
    return design


@transaction.atomic
def design_of(agent: Agent, *, actor: Member) -> Design:
    """The agent's conversation, locked. One that has none gets one that starts from its draft."""
    agent = access_agent(actor, agent.pk, edit=True)
    if agent.design is None:
        agent = lock_agent(actor, agent.pk)
    if agent.design is None:
        return _adopt(agent, actor)
    if agent.design.creator_id != actor.user_id:
        raise Forbidden(
            f"The conversation that designs this agent is {agent.design.creator}'s. "
            "Ask them, or make the change in the editor."
        )
    return lock_design(actor, agent.design.pk)


def _adopt(agent: Agent, actor: Member) -> Design:
    design, _ = create_design(
        type=agent.type, prompt="", creation_key=uuid.uuid4().hex, actor=actor
    )
    Agent.objects.filter(design=design).delete()  # The blank one that every design starts with.
    agent.design, agent.handed_off_at = design, agent.handed_off_at or timezone.now()
    agent.save(update_fields=["design", "handed_off_at"])

    config = agent.draft.config
    cases = [test.case for test in agent.tests.all()]
    sound = [case for case in cases if not any(case_problems(case, config, agent.type))]
    like = Overview(description=agent.description, tests=sound[:MAX_PROPOSED_TESTS])
    overview = as_overview(config, like)
    state = State(brief=Brief(type=config.type, text=agent.description), draft_seen=agent.revision)
    set_overview(state, overview, agent.type)
    state.built = compile_overview(overview, config.type, library_tools())
    design.memory = state.as_json()
    design.suggest_title(agent.name)
    design.save()
    return design
