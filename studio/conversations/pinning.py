"""A design keeps the engine that it began on, until an owner moves it."""

from django.db.models import Q, QuerySet

from studio.accounts.models import Member
from studio.conversations.models import Design
from studio.engines import registry


def on_another_engine(actor: Member) -> QuerySet[Design]:
    """Everyone's in the organisation. One that has pinned no engine follows by itself."""
    actor.require_owner()
    now = registry.configured()
    own = Q(engine__has_key="own", engine__own=True)  # Older designs do not say.
    same = Q(engine__name=now.name, engine__strong=now.strong, engine__fast=now.fast)
    designs = Design.objects.filter(organisation=actor.organisation_id).exclude(engine__name="none")
    return designs.exclude(same & (own if now.own else ~own))


def move_to_current_engine(*, actor: Member) -> int:
    """A turn that is running ends on the engine that it had."""
    return on_another_engine(actor).update(engine=registry.configured().model_dump())
