"""Telling the organisation's own system when a customer needs a person."""

import json
from typing import Any

from django.core.serializers.json import DjangoJSONEncoder
from django.db import transaction
from django.db.models import QuerySet
from django.urls import reverse
from django.utils import timezone

from builder.agents.access import access_agent, lock_agent
from builder.agents.models import Agent
from builder.agents.publishing.models import Publication
from builder.agents.publishing.versions import publication_of
from builder.agents.runtime.models import Conversation
from builder.agents.verifying.methods import Site
from studio.accounts.models import Member
from studio.errors import Conflict
from studio.outbound import outbox, senders, signing
from studio.outbound.addresses import check_url
from studio.outbound.calls import CallFailed
from studio.outbound.models import Delivery, Status
from studio.outbound.secrets import seal


@transaction.atomic
def set_webhook(agent: Agent, url: str, *, site: Site, actor: Member, renew: bool = False) -> str:
    """Returns the secret when there is a new one, as there is for a new address; else nothing."""
    publication = publication_of(lock_agent(actor, agent.pk))
    url = check_url(url) if url.strip() else ""
    secret = signing.new_secret() if url and (renew or url != publication.webhook_url) else ""
    if secret or not url:
        publication.sealed_webhook_secret = secret and seal(secret)
    publication.webhook_url, publication.origin = url, site.origin
    publication.save()
    waiting = deliveries_of(agent).filter(status=Status.WAITING)
    if url:
        waiting.update(address=url, sealed_secret=publication.sealed_webhook_secret)
    else:
        waiting.update(status=Status.FAILED, problem="The webhook was removed.")
    return secret


def send_test(agent: Agent, *, actor: Member) -> str:
    """One attempt, now. Returns why it failed, or nothing."""
    publication = _with_webhook(agent, actor)
    example = {"conversation": None, "summary": "This is a test. No customer is waiting."}
    delivery = Delivery(
        address=publication.webhook_url,
        body=json.dumps(_event("webhook.test", agent, example), cls=DjangoJSONEncoder),
        sealed_secret=publication.sealed_webhook_secret,
    )
    try:
        senders.send_webhook(delivery)
    except CallFailed as failure:
        return failure.message
    return ""


@transaction.atomic
def send_failed_again(agent: Agent, *, actor: Member) -> int:
    publication = _with_webhook(agent, actor)
    failed = list(deliveries_of(agent).filter(status=Status.FAILED))
    for delivery in failed:
        delivery.address = publication.webhook_url
        delivery.sealed_secret = publication.sealed_webhook_secret
        outbox.send_again(delivery)
    return len(failed)


def deliveries_of(agent: Agent, conversation: Conversation | None = None) -> QuerySet[Delivery]:
    about = _about(conversation) if conversation else f"agents/{agent.pk}/"
    return Delivery.objects.filter(about__startswith=about).order_by("-created_at")


def announce(event: str, conversation: Conversation, **details: str) -> None:
    """Try-outs and tests tell nobody."""
    agent, version = conversation.agent, conversation.version
    publication = Publication.objects.filter(agent=agent).exclude(webhook_url="").first()
    if version is None or publication is None:
        return
    which = {
        "id": conversation.pk,
        "version": version.number,
        "url": publication.origin + reverse("agent-transcript", args=[agent.pk, conversation.pk]),
        "verified_as": conversation.state.subject or None,
    }
    outbox.queue_webhook(
        publication.webhook_url,
        _event(event, agent, {"conversation": which, **details}),
        sealed_secret=publication.sealed_webhook_secret,
        about=_about(conversation),
    )


def on_escalated(conversation: Conversation, summary: str, **_: object) -> None:
    announce("conversation.escalated", conversation, summary=summary)


def on_consulted(conversation: Conversation, who: str, question: str, **_: object) -> None:
    announce("conversation.consulted", conversation, who=who, question=question)


def on_agent_deleted(instance: Agent, **_: object) -> None:
    """What has not gone out yet holds customers' words."""
    deliveries_of(instance).delete()


def _event(event: str, agent: Agent, details: dict[str, Any]) -> dict[str, Any]:
    named = {"agent": {"id": agent.pk, "name": agent.name}}
    return {"type": event, "timestamp": timezone.now(), "data": named | details}


def _about(conversation: Conversation) -> str:
    return f"agents/{conversation.agent_id}/{conversation.pk}"


def _with_webhook(agent: Agent, actor: Member) -> Publication:
    publication = publication_of(access_agent(actor, agent.pk, edit=True))
    if not publication.webhook_url:
        raise Conflict("Save the webhook's address first.", code="no_webhook")
    return publication
