"""Creating, renaming and deleting agents."""

from django.db import transaction
from django.utils import timezone

from builder.agents.access import lock_agent
from builder.agents.drafts import checked_content, save_draft
from builder.agents.models import Agent, Draft
from builder.agents.shapes.config import Config
from studio.accounts.models import Member
from studio.conversations.designs import delete_design
from studio.conversations.models import Design
from studio.errors import Forbidden
from studio.text import clean_text


@transaction.atomic
def create_agent(
    config: Config,
    *,
    actor: Member,
    design: Design | None = None,
    origin: Draft.Origin = Draft.Origin.BASELINE,
    description: str = "",
) -> Agent:
    """An agent that no conversation is designing is open in the editor from the start."""
    actor.require_editor()
    content = checked_content(config)
    agent = Agent.objects.create(
        organisation=actor.organisation,
        type=config.type,
        name=content["name"],
        description=description,
        creator=actor.user,
        design=design,
        handed_off_at=None if design else timezone.now(),
    )
    agent.drafts.create(revision=1, content=content, origin=origin, author=actor.user)
    return agent


@transaction.atomic
def rename_agent(agent: Agent, name: str, *, actor: Member) -> None:
    """The name is part of the draft, so a new one is a new revision."""
    agent = lock_agent(actor, agent.pk)
    name = clean_text(" ".join(name.split()), what="The name", limit=200)
    config = agent.draft.config.model_copy(update={"name": name})
    save_draft(agent, config, expected_revision=agent.revision, actor=actor, note="Renamed")


@transaction.atomic
def delete_agent(agent: Agent, *, actor: Member) -> None:
    """Its drafts, tests and versions go with it, and so does the conversation that designed it."""
    design = Design.objects.select_for_update().filter(agent=agent.pk).first()
    agent = lock_agent(actor, agent.pk)
    if not can_delete(agent, actor):
        raise Forbidden("Only the person who made this agent, or an owner, can delete it.")
    agent.delete()
    if design:
        # An owner may be deleting a colleague's agent, whose conversation is not theirs.
        delete_design(design, actor=Member(organisation=actor.organisation, user=design.creator))


def can_delete(agent: Agent, actor: Member) -> bool:
    return actor.is_owner or (actor.can_edit and agent.creator_id == actor.user_id)
