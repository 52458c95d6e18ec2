"""Publishing a version of a page, and withdrawing it."""

from dataclasses import dataclass
from datetime import datetime
from typing import Literal

from django.urls import reverse
from django.utils import timezone

from sketch.access import access_version, changing
from sketch.connections.concerns import require_sound
from sketch.models import Page, Version
from sketch.publishing.models import Publication
from sketch.rendering.live import Live
from sketch.rendering.versions import render_version
from studio.accounts.models import Member
from studio.errors import Conflict


@dataclass(frozen=True)
class Standing:
    """A page is "behind" when its draft differs from what visitors see."""

    status: Literal["private", "published", "behind"] = "private"
    path: str | None = None
    version: int | None = None
    published_at: datetime | None = None


def standing_of(page: Page) -> Standing:
    found = Publication.objects.filter(page=page).select_related("version").defer("html").first()
    if found is None or found.version is None:
        return Standing()
    return Standing(
        "published" if _look_alike(found.version, page.current) else "behind",
        found.get_absolute_url(),
        found.version.number,
        found.published_at,
    )


def publish(page: Page, *, actor: Member, number: int | None = None) -> Standing:
    """Publish the numbered version, or else the one that is showing."""
    with changing(page, actor) as page:
        version = page.current if number is None else access_version(page, number)
        if version.typed_content.is_blank:
            raise Conflict("The page is blank. Say what it is for first.", code="blank_page")
        require_sound(version.typed_content)
        publication = Publication.objects.get_or_create(page=page)[0]
        publication.html = render_version(
            page,
            version,
            lambda digest: reverse("published-picture", args=[publication.token, digest]),
            live=Live(),  # No record is copied here: see `visiting`.
        )
        publication.version, publication.published_at = version, timezone.now()
        publication.save()
        return standing_of(page)


def withdraw(page: Page, *, actor: Member) -> None:
    """Withdrawing a page that is not published changes nothing."""
    with changing(page, actor) as page:
        if publication := Publication.objects.filter(page=page).first():
            publication.take_down()


def _look_alike(one: Version, other: Version) -> bool:
    unmarked = [version.content | {"edited": []} for version in (one, other)]
    return unmarked[0] == unmarked[1] and one.style == other.style
