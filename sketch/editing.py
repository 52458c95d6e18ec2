"""Changes by hand. They may be made while a turn runs, which then works round them."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.core.files.uploadedfile import UploadedFile

from sketch import pictures
from sketch.access import changing
from sketch.content import Content
from sketch.difference import describe
from sketch.models import Page
from sketch.rendering import check_page
from sketch.timeline import Timeline
from sketch.understanding import Draft
from studio.accounts.models import Member
from studio.errors import NotFound


def edit_text(page: Page, address: str, text: str, *, actor: Member) -> Page:
    """Later phrases leave this text alone, unless they plainly mean it."""
    with editing(page, actor) as (page, content):
        before = content.texts().get(address)
        content.write(address, text)
        if content.texts()[address] != before:
            content.write(address, text, by_hand=True)
    return page


def add_picture(page: Page, file: UploadedFile, *, actor: Member, caption: str = "") -> Page:
    actor.require_editor()
    picture = pictures.from_upload(file)
    with editing(page, actor) as (page, content):
        pictures.keep(page, picture)
        if picture.digest not in content.pictures:
            draft = Draft(content)
            draft.add_item(draft.section("pictures"), caption).picture = picture.digest
    return page


def remove_picture(page: Page, item_id: str, *, actor: Member) -> Page:
    with editing(page, actor) as (page, content):
        for gallery in content.sections:
            kept = [item for item in gallery.items if not (item.picture and item.id == item_id)]
            if kept != gallery.items:
                gallery.items = kept
                if not kept and not gallery.text:
                    content.sections.remove(gallery)
                break
        else:
            raise NotFound("That picture is no longer on the page.")
    return page


@contextmanager
def editing(page: Page, actor: Member) -> Iterator[tuple[Page, Content]]:
    """What is done to the content becomes the next version."""
    with changing(page, actor) as page:
        timeline, content = Timeline(page), page.content
        yield page, content
        content = content.checked()
        check_page(content, page.style)
        timeline.add(content, page.style, timeline.scope, describe(page.content, content))
        timeline.save()
