"""A super-admin's decisions. Each is logged, and repeating one changes nothing."""

import logging
import uuid

from django.db import transaction
from django.db.models import Max

from catalog.access import require_reviewer
from catalog.kinds import kind_named
from catalog.models import MAX_REASON, Status, Template
from studio.accounts.models import Organisation, Role, User
from studio.accounts.tenancy import acting_for
from studio.errors import Conflict, Invalid, Refusal
from studio.text import clean_text, quoted

logger = logging.getLogger(__name__)


@transaction.atomic
def publish(template: Template, *, reviewer: User) -> Template:
    """Put it in the gallery, in place of its earlier version, if it really installs."""
    require_reviewer(reviewer)
    template = template.locked()
    if template.is_published:
        return template
    if not template.can_be_published:
        raise _too_late(template, "published")
    try_installing(template)
    versions = template.versions()
    earlier = versions.filter(version__lt=template.version)
    for old in earlier.filter(status__in=[Status.PUBLISHED, Status.UNPUBLISHED]):
        old.move_to(Status.REPLACED, by=reviewer)
    template.install_count = versions.aggregate(most=Max("install_count"))["most"]
    template.save(update_fields=["install_count"])
    template.move_to(Status.PUBLISHED, by=reviewer)
    return template


@transaction.atomic
def reject(template: Template, reason: str, *, reviewer: User) -> Template:
    """Turn a pending version down. Its sharer is shown the reason."""
    require_reviewer(reviewer)
    reason = clean_text(reason, what="The reason", limit=MAX_REASON)
    template = template.locked()
    if template.status == Status.PENDING:
        template.move_to(Status.REJECTED, by=reviewer, reason=reason)
    elif template.status != Status.REJECTED:
        raise _too_late(template, "rejected")
    return template


@transaction.atomic
def unpublish(template: Template, reason: str = "", *, reviewer: User) -> Template:
    """Take it out of the gallery. What people have installed stays theirs."""
    require_reviewer(reviewer)
    reason = clean_text(reason, what="The reason", limit=MAX_REASON, required=False)
    template = template.locked()
    if template.is_published:
        template.move_to(Status.UNPUBLISHED, by=reviewer, reason=reason)
    elif template.status != Status.UNPUBLISHED:
        raise _too_late(template, "unpublished")
    return template


def try_installing(template: Template) -> None:
    """Install it for an organisation made for the purpose, then undo all of that."""
    try:
        with transaction.atomic():
            organisation = Organisation.objects.create(name="Trial install")
            user = User.objects.create_user(f"{uuid.uuid4().hex}@trial.invalid")
            with acting_for(organisation):
                member = organisation.members.create(user=user, role=Role.OWNER)
                kind_named(template.kind).install(template, {}, actor=member)
            transaction.set_rollback(True)
    except Refusal as refusal:
        raise _does_not_build(template, refusal.message) from refusal
    except Exception as error:
        logger.exception("The trial install of %s failed.", template.slug)
        raise _does_not_build(template, "The server's log has the cause.") from error


def _does_not_build(template: Template, cause: str) -> Invalid:
    return Invalid(
        f"{quoted(template)} was not published, because it does not build. {cause}",
        code="does_not_build",
    )


def _too_late(template: Template, outcome: str) -> Conflict:
    status = template.get_status_display().lower()
    return Conflict(f"{quoted(template)} cannot be {outcome}: it is {status}.")
