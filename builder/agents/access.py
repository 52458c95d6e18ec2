"""Fetching is checking: an agent is its creator's until its draft is opened, then everyone's."""

from uuid import UUID

from django.db.models import Q, QuerySet

from builder.agents.models import Agent, Draft, SavedTest, SavedTool
from studio.accounts.models import Member
from studio.errors import NotFound


def agents_of(actor: Member) -> QuerySet[Agent]:
    shared = Q(handed_off_at__isnull=False) | Q(design=None)
    return Agent.objects.filter(
        shared | Q(creator=actor.user_id), organisation=actor.organisation_id
    )


def access_agent(actor: Member, agent_id: UUID, *, edit: bool = False) -> Agent:
    return _one(agents_of(actor), agent_id, actor, edit)


def lock_agent(actor: Member, agent_id: UUID) -> Agent:
    """The agent as it is now, for changing. Call it inside a transaction."""
    return _one(agents_of(actor).select_for_update(), agent_id, actor, edit=True)


def still_in_design(agent: Agent) -> bool:
    """Whether the editor's address leads back to the conversation. An ended one lets go."""
    return agent.handed_off_at is None and agent.design is not None and not agent.design.has_ended


def access_draft(agent: Agent, revision: int) -> Draft:
    draft = agent.drafts.filter(revision=revision).first()
    if draft is None:
        raise NotFound(f"This agent has no revision {revision}.")
    return draft


def access_test(agent: Agent, test_id: int) -> SavedTest:
    test = agent.tests.filter(pk=test_id).first()
    if test is None:
        raise NotFound("There is no such test. It may have been deleted.")
    return test


def library_of(actor: Member) -> QuerySet[SavedTool]:
    return SavedTool.objects.filter(organisation=actor.organisation_id)


def access_saved_tool(actor: Member, tool_id: int) -> SavedTool:
    saved = library_of(actor).filter(pk=tool_id).first()
    if saved is None:
        raise NotFound("There is no such tool in the library.")
    return saved


def _one(agents: QuerySet[Agent], agent_id: UUID, actor: Member, edit: bool) -> Agent:
    agent = agents.filter(pk=agent_id).first()
    if agent is None:
        raise NotFound("There is no such agent.")
    if edit:
        actor.require_editor()
    return agent
