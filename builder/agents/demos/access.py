"""Fetching is checking: a demo is its creator's until it is opened, then the organisation's."""

from uuid import UUID

from django.db.models import Q, QuerySet

from builder.agents.demos.models import Demo, Preview
from studio.accounts.models import Member
from studio.errors import Conflict, NotFound


def demos_of(actor: Member) -> QuerySet[Demo]:
    visible = Q(handed_off_at__isnull=False) | Q(design=None) | Q(creator=actor.user_id)
    return Demo.objects.filter(visible, organisation=actor.organisation_id)


def access_demo(actor: Member, demo_id: UUID, *, edit: bool = False) -> Demo:
    demo = demos_of(actor).filter(pk=demo_id).first()
    if demo is None:
        raise NotFound("There is no such demo.")
    if edit:
        actor.require_editor()
    return demo


def previews_of(actor: Member, demo: Demo) -> QuerySet[Preview]:
    """A preview is its player's alone."""
    return demo.previews.filter(user=actor.user_id)


def access_preview(actor: Member, demo: Demo, preview_id: UUID) -> Preview:
    preview = previews_of(actor, demo).filter(pk=preview_id).first()
    if preview is None:
        raise NotFound("There is no such preview.")
    return preview


def require_built(demo: Demo) -> None:
    if not demo.revision:
        raise Conflict("This demo has no agents yet. Choose Build demo first.", code="not_built")
