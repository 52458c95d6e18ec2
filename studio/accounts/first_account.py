"""The one-time link that creates the first account."""

import secrets

from django.contrib.auth.hashers import UNUSABLE_PASSWORD_PREFIX
from django.db import transaction
from django.urls import reverse
from django.utils.crypto import constant_time_compare

from studio.accounts import actions
from studio.accounts.models import Member, Organisation, Role, SetupLink, User
from studio.accounts.tenancy import across_organisations
from studio.errors import NotFound

DEAD_LINK = "This link has been used already, or is not complete. Sign in instead."


def is_needed() -> bool:
    """Users made for API tokens cannot sign in, so they do not count as a first account."""
    admins = User.objects.filter(is_superuser=True)
    can_sign_in = admins.exclude(password__startswith=UNUSABLE_PASSWORD_PREFIX)
    return not (can_sign_in.exists() or SetupLink.objects.filter(used=True).exists())


def setup_path() -> str | None:
    """The link's path, which stays the same until it is used. After that, None."""
    if not is_needed():
        return None
    link, _ = SetupLink.objects.get_or_create(pk=1, defaults={"secret": secrets.token_urlsafe(32)})
    return reverse("first-account", args=[link.secret])


def check_secret(secret: str) -> None:
    link = SetupLink.objects.first()
    if not (link and constant_time_compare(link.secret, secret) and is_needed()):
        raise NotFound(DEAD_LINK)


@transaction.atomic
@across_organisations()
def create_first_account(
    secret: str, *, email: str, name: str, password: str, organisation: dict[str, str]
) -> Member:
    check_secret(secret)
    # Of two requests at once, only one changes the row.
    if not SetupLink.objects.filter(used=False).update(used=True):
        raise NotFound(DEAD_LINK)

    # Whoever holds the link runs the server, so may take over a user made for a token.
    user, _ = User.objects.get_or_create(email=actions.clean_email(email))
    user.is_superuser = user.is_active = True
    user.set_password(password)
    user.save()
    actions.rename_user(name, user=user)

    theirs = Organisation.objects.filter(members__user=user, name=organisation["name"]).first()
    home = theirs or Organisation()
    actions.save_organisation(home, **organisation)
    member, _ = home.members.update_or_create(user=user, defaults={"role": Role.OWNER})
    return member
