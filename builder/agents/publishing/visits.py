"""A visitor's conversation. Its key is their only credential: there is no cookie."""

import secrets
from datetime import timedelta
from typing import Any
from uuid import UUID

from django.db import transaction
from django.utils import timezone

from builder.agents.publishing import webhooks
from builder.agents.publishing.limits import Allowance
from builder.agents.publishing.models import PUBLIC_TYPES, Publication, Visit
from builder.agents.runtime import conversations
from builder.agents.runtime.models import Conversation
from builder.agents.verifying import signed
from studio.accounts.tenancy import across_organisations
from studio.accounts.tokens import digest_of
from studio.errors import Conflict, Invalid, NotFound
from studio.text import clean_text, quoted

LIFE = timedelta(hours=24)
SHOWN = ("speaker", "kind", "text", "specialist", "components")


def find_public(token: str) -> Publication:
    with across_organisations():
        live = Publication.objects.filter(agent__type__in=PUBLIC_TYPES)
        live = live.exclude(agent__published=None).select_related("organisation", "agent")
        publication = live.filter(token=token).first()
    if publication is None:
        raise NotFound("This assistant is not available.", code="not_published")
    return publication


def start_visit(allowance: Allowance, *, identity_token: str = "") -> tuple[Conversation, str]:
    """A conversation with the live version, and the key to it."""
    version, subject = allowance.publication.agent.published, ""
    assert version is not None
    if identity_token:
        allowance.proof()
        subject = signed.subject_of(identity_token, version.config)
    key = secrets.token_urlsafe(32)
    with transaction.atomic():
        allowance.conversation()
        conversation = conversations.start(version, live=True, subject=subject)
        Visit.objects.create(conversation=conversation, digest=digest_of(key))
    return conversation, key


def access_visit(publication: Publication, conversation_id: UUID, key: str) -> Conversation:
    theirs = publication.agent.conversations.filter(
        pk=conversation_id,
        visit__digest=digest_of(key),
        created_at__gt=timezone.now() - LIFE,
    )
    conversation = theirs.select_related("version").first()
    if conversation is None:
        raise NotFound("There is no such conversation, or it is over 24 hours old. Start another.")
    return conversation


def say(
    conversation: Conversation, text: str, *, speaker: str, allowance: Allowance, wait: bool
) -> None:
    """A visitor is never the consultant, whose word the agent would pass on as true."""
    allowed = conversations.SPEAKERS.get(conversation.type, ("customer",))
    if speaker not in allowed:
        raise Invalid(f"The speaker must be {' or '.join(allowed)}, not {quoted(speaker)}.")
    allowance.message()
    conversations.send(conversation, text, speaker=speaker, wait=wait)


def retry(conversation: Conversation, *, allowance: Allowance, wait: bool) -> None:
    allowance.message()
    conversations.retry(conversation, wait=wait)


@transaction.atomic
def leave_contact(conversation: Conversation, contact: str) -> None:
    """How the person who takes over can reach them. It proves nothing about who they are."""
    contact = clean_text(" ".join(contact.split()), what="The contact", limit=200)
    if not conversation.escalated:
        raise Conflict("This conversation has not been handed over to a person.")
    if not Visit.objects.filter(conversation=conversation, contact="").update(contact=contact):
        raise Conflict("You have left your details already.")
    summary = conversation.summary
    webhooks.announce("conversation.contact_left", conversation, contact=contact, summary=summary)


def seen_by_visitor(conversation: Conversation) -> dict[str, Any]:
    """All that a visitor is ever shown: no tool call, summary or cause of a failure."""
    lines = list(conversation.lines.exclude(speaker="consultant").values(*SHOWN))
    return {
        "id": conversation.pk,
        "reply": lines[-1]["text"] if lines and lines[-1]["speaker"] == "agent" else "",
        "lines": lines,
        "working": conversation.working,
        "failed": bool(conversation.error),
        "verified": conversation.verified,
        "needs_verification": conversation.needs_verification,
        "ended": conversation.ended,
        "escalated": conversation.escalated,
    }
