"""Undo, redo and restore, outside a turn. Each closes the open question, and drops no version."""

from collections.abc import Iterator
from contextlib import contextmanager

from sketch.access import access_version, changing
from sketch.models import Page
from sketch.timeline import Timeline
from studio.accounts.models import Member
from studio.conversations.access import require_idle
from studio.errors import Conflict

NOTHING_TO_UNDO = "There is nothing to undo."
NOTHING_TO_REDO = "There is nothing to redo."


def undo(page: Page, *, actor: Member) -> Page:
    with _travelling(page, actor) as timeline:
        if not timeline.undo():
            raise Conflict(NOTHING_TO_UNDO, code="nothing_to_undo")
    return timeline.page


def redo(page: Page, *, actor: Member) -> Page:
    with _travelling(page, actor) as timeline:
        if not timeline.redo():
            raise Conflict(NOTHING_TO_REDO, code="nothing_to_redo")
    return timeline.page


def restore(page: Page, number: int, *, actor: Member) -> Page:
    """Add a copy of an earlier version, which can itself be undone."""
    with _travelling(page, actor) as timeline:
        timeline.restore(access_version(timeline.page, number))
    return timeline.page


@contextmanager
def _travelling(page: Page, actor: Member) -> Iterator[Timeline]:
    with changing(page, actor) as page:
        require_idle(page.design)
        timeline = Timeline(page)
        yield timeline
        page.held = []  # They were about the page that is being left; the conversation has them.
        timeline.save()
