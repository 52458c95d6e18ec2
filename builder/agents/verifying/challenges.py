"""Each challenge belongs to one conversation and one purpose, and is answered once."""

import secrets
from datetime import timedelta

from django.db import transaction
from django.utils import timezone

from builder.agents.runtime.models import Conversation
from builder.agents.verifying.models import Challenge, Code
from studio.errors import Invalid

LIFE = timedelta(minutes=5)


@transaction.atomic
def issue(conversation: Conversation, code: Code | None = None) -> bytes:
    Conversation.objects.select_for_update().get(pk=conversation.pk)
    Challenge.objects.filter(conversation=conversation).delete()
    value, expiry = secrets.token_bytes(32), timezone.now() + LIFE
    Challenge.objects.create(conversation=conversation, value=value, code=code, expires_at=expiry)
    return value


def use_up(conversation: Conversation, *, enrolling: bool) -> Challenge:
    """Call it outside a transaction: a wrong answer uses the challenge up too."""
    waiting = Challenge.objects.filter(
        conversation=conversation, code__isnull=not enrolling, expires_at__gt=timezone.now()
    )
    challenge = waiting.select_related("code").first()
    if challenge is None or not Challenge.objects.filter(pk=challenge.pk).delete()[0]:
        raise Invalid("That took too long, or was used already. Try again.", code="no_challenge")
    return challenge
