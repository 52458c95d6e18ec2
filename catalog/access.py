"""Who sees a template: everyone once it is published; before that, its sharers and reviewers."""

import re

from catalog.models import Status, Template, TemplateQuerySet
from studio.accounts.models import Member, User
from studio.errors import Forbidden, NotFound
from studio.text import quoted

SLUG = re.compile(r"[a-z0-9-]{1,100}")


def access_template(actor: Member, slug: str) -> Template:
    template = _find(slug)
    if template and (template.is_published or is_insider(actor, template)):
        return template
    if successor := successor_of(slug):
        raise NotFound(
            f"The template {quoted(slug)} has been replaced by {quoted(successor.slug, 100)}.",
            details={"replaced_by": successor.slug},
        )
    raise no_such_template(slug)


def access_for_review(reviewer: User, slug: str) -> Template:
    require_reviewer(reviewer)
    if template := _find(slug):
        return template
    raise no_such_template(slug)


def successor_of(slug: str) -> Template | None:
    """The version that is published in place of one that once was, so that old links lead on."""
    template = _find(slug)
    if template and template.status == Status.REPLACED and template.published_at:
        return template.versions().published().first()
    return None


def is_insider(actor: Member, template: Template) -> bool:
    return actor.user.is_superuser or is_ours(actor, template)


def is_ours(actor: Member, template: Template) -> bool:
    return template.organisation_id == actor.organisation_id


def shared_by(actor: Member) -> TemplateQuerySet:
    """Every version that the actor's organisation has shared or imported, newest first."""
    return Template.objects.filter(organisation=actor.organisation).order_by("-pk")


def review_queue(reviewer: User) -> TemplateQuerySet:
    require_reviewer(reviewer)
    return Template.objects.filter(status=Status.PENDING).order_by("pk")


def require_reviewer(user: User) -> None:
    if not user.is_superuser:
        raise Forbidden("Only a super-admin can review templates.")


def no_such_template(slug: str) -> NotFound:
    return NotFound(f"There is no template {quoted(slug)}.")


def _find(slug: str) -> Template | None:
    return Template.objects.filter(slug=slug).first() if SLUG.fullmatch(slug) else None
