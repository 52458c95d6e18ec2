"""The published agent's conversations, as its organisation sees them."""

from uuid import UUID

from django.db import transaction
from django.db.models import Count, OuterRef, Q, QuerySet, Subquery

from builder.agents.access import access_agent
from builder.agents.models import Agent
from builder.agents.publishing.webhooks import deliveries_of
from builder.agents.runtime import conversations
from builder.agents.runtime.models import Conversation, Line
from builder.agents.verifying.signed import MAX_SUBJECT
from studio.accounts.models import Member
from studio.errors import Conflict, Forbidden, NotFound
from studio.text import clean_text


def transcripts_of(
    actor: Member, agent: Agent, *, escalated: bool | None = None, search: str = ""
) -> QuerySet[Conversation]:
    """Newest first, each with its `opening` words and its number of `messages`."""
    found = _published(actor, agent).defer("version__content")
    if escalated is not None:
        found = found.filter(stored_state__escalated=escalated)
    if search := clean_text(search, what="The search", limit=200, required=False):
        saying = Line.objects.filter(conversation__agent=agent, text__icontains=search)
        found = found.filter(
            Q(pk__in=saying.values("conversation"))
            | Q(stored_state__subject__icontains=search)
            | Q(visit__contact__icontains=search)
        )
    theirs = Line.objects.filter(conversation=OuterRef("pk"), speaker__in=("customer", "rep"))
    counts = theirs.order_by().values("conversation").annotate(number=Count("pk"))
    return found.annotate(
        opening=Subquery(theirs.values("text")[:1]), messages=Subquery(counts.values("number"))
    )


def access_transcript(actor: Member, agent: Agent, conversation_id: UUID) -> Conversation:
    conversation = _published(actor, agent).filter(pk=conversation_id).first()
    if conversation is None:
        raise NotFound("There is no such conversation. It may have been deleted.")
    return conversation


def start_for_customer(
    agent: Agent, *, actor: Member, verified_as: str = "", summary: str = ""
) -> Conversation:
    """For the organisation's own systems, which may vouch for the customer themselves."""
    version = access_agent(actor, agent.pk, edit=True).published
    if version is None:
        raise Conflict("This agent is not published.", code="not_published")
    subject = clean_text(verified_as, what="verified_as", limit=MAX_SUBJECT, required=False)
    return conversations.start(
        version, user=actor.user, live=True, subject=subject, summary=summary
    )


def access_own(actor: Member, agent: Agent, conversation_id: UUID) -> Conversation:
    """One that the member started, and so may speak in."""
    conversation = access_transcript(actor, agent, conversation_id)
    if conversation.user_id != actor.user_id:
        raise Forbidden("You can read this conversation, but not speak in it.")
    return conversation


def vouch_for(conversation: Conversation, verified_as: str, *, wait: bool = False) -> None:
    subject = clean_text(verified_as, what="Who the customer is", limit=MAX_SUBJECT)
    conversations.mark_verified(conversation, subject, wait=wait)


def answer_consultation(conversation: Conversation, text: str, *, actor: Member) -> None:
    actor.require_editor()
    conversations.send(conversation, text, speaker="consultant")


@transaction.atomic
def delete_transcript(conversation: Conversation, *, actor: Member) -> None:
    """A webhook about it that has not gone out yet goes with it."""
    deliveries_of(access_agent(actor, conversation.agent_id, edit=True), conversation).delete()
    conversation.delete()


def _published(actor: Member, agent: Agent) -> QuerySet[Conversation]:
    found = access_agent(actor, agent.pk).conversations.exclude(version=None)
    return found.select_related("version", "visit")
