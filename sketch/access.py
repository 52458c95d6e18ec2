"""Fetching is checking: a page is reached through its design."""

from collections.abc import Iterator
from contextlib import contextmanager
from uuid import UUID

from django.db import transaction

from sketch.models import Page, Version
from studio import live
from studio.accounts.models import Member
from studio.conversations import events
from studio.conversations.access import access_design, lock_design
from studio.conversations.models import Design
from studio.errors import NotFound


def access_page(actor: Member, design_id: UUID) -> Page:
    return page_of(access_design(actor, design_id))


def access_version(page: Page, number: int) -> Version:
    if not 1 <= number <= page.latest:
        raise NotFound("There is no such version.")
    return page.versions.get(number=number)


def page_of(design: Design) -> Page:
    """As it is now: `design.page` would remember an earlier answer."""
    try:
        page = Page.objects.get(design=design.pk)
    except Page.DoesNotExist:
        raise NotFound("This design is not a page.") from None
    page.design = design
    return page


@contextmanager
def changing(page: Page, actor: Member) -> Iterator[Page]:
    """The page as it is now, under its design's lock, for a change outside any turn."""
    with transaction.atomic():
        design = lock_design(actor, page.design_id)
        yield page_of(design)
        design.revision += 1
        design.save(update_fields=["revision", "updated_at"])
        live.nudge(events.group_of(design.pk))
