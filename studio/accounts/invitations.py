"""Adding someone to an organisation, by a link that works once and expires."""

import secrets
from datetime import timedelta

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from studio.accounts import actions
from studio.accounts.models import Invitation, Member, User
from studio.accounts.tenancy import across_organisations, acting_for
from studio.accounts.tokens import digest_of
from studio.errors import Conflict, Forbidden, NotFound
from studio.text import quoted

LIFETIME = timedelta(days=7)
DEAD_LINK = "This invitation has been used, withdrawn or has expired. Ask for a new one."


def invite(email: str, role: str, *, actor: Member) -> str:
    """Return the link's secret. It replaces any earlier invitation to the same address."""
    actor.require_owner()
    email = actions.clean_email(email)
    if actor.organisation.members.filter(user__email=email).exists():
        raise Conflict(f"{quoted(email)} is already a member.")
    secret = secrets.token_urlsafe(32)
    Invitation.objects.update_or_create(
        organisation=actor.organisation,
        email=email,
        defaults={
            "role": actions.clean_role(role),
            "digest": digest_of(secret),
            "invited_by": actor,
            "expires_at": timezone.now() + LIFETIME,
        },
    )
    return secret


def waiting(actor: Member) -> QuerySet[Invitation]:
    actor.require_owner()
    return _unexpired().filter(organisation=actor.organisation).order_by("email")


def withdraw(invitation_id: int, *, actor: Member) -> None:
    deleted, _ = waiting(actor).filter(pk=invitation_id).delete()
    if not deleted:
        raise NotFound("There is no such invitation. It may have been used already.")


def access_invitation(secret: str) -> Invitation:
    with across_organisations():
        found = _unexpired().filter(digest=digest_of(secret))
        invitation = found.select_related("invited_by__user").first()
    if invitation is None:
        raise NotFound(DEAD_LINK)
    return invitation


@transaction.atomic
def accept(invitation: Invitation, *, user: User) -> Member:
    if user.email != invitation.email:
        raise Forbidden(f"This invitation is for {quoted(invitation.email)}.")
    with acting_for(invitation.organisation):
        claimed, _ = _unexpired().filter(digest=invitation.digest).delete()
        if not claimed:
            raise NotFound(DEAD_LINK)
        seats = invitation.organisation.members
        return seats.get_or_create(user=user, defaults={"role": invitation.role})[0]


@transaction.atomic
def accept_as_new_user(invitation: Invitation, *, name: str, password: str) -> Member:
    # The inviter has seen the link too, so it must never set an existing user's password.
    user, created = User.objects.get_or_create(email=invitation.email)
    if not created:
        raise Conflict(f"{quoted(invitation.email)} already has an account. Sign in to join.")
    user.set_password(password)
    user.save()
    actions.rename_user(name, user=user)
    return accept(invitation, user=user)


def _unexpired() -> QuerySet[Invitation]:
    return Invitation.objects.filter(expires_at__gt=timezone.now())
