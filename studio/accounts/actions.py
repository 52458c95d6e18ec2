"""Changes to people, organisations and who belongs to them."""

from django.core.exceptions import ValidationError
from django.core.validators import validate_email
from django.db import transaction

from studio.accounts.models import Invitation, Member, Organisation, Role, User
from studio.accounts.tenancy import across_organisations
from studio.errors import Conflict, Invalid, NotFound
from studio.text import clean_text, quoted

NAME_LIMIT = 150


def clean_email(email: str) -> str:
    email = clean_text(email, what="The email address", limit=254).lower()
    try:
        validate_email(email)
    except ValidationError:
        raise Invalid(f"{quoted(email)} is not an email address.") from None
    return email


def clean_role(role: str) -> Role:
    if role not in Role.values:
        raise Invalid(f"{quoted(role)} is not a role. Choose owner, editor or viewer.")
    return Role(role)


@transaction.atomic
@across_organisations()
def ensure_member(email: str, organisation_name: str | None, superuser: bool) -> Member:
    """Create whatever is missing of a user, an organisation and a seat in it.

    With no name, the organisation is the user's first, or a new one. An organisation's first
    member owns it, and later ones are editors. A new user has no password.
    """
    email = clean_email(email)
    user = User.objects.filter(email=email).first() or User.objects.create_user(email)
    if superuser and not user.is_superuser:
        user.is_superuser = True
        user.save(update_fields=["is_superuser"])

    seats = user.memberships.order_by("pk")
    if organisation_name is None:
        organisation = Organisation(name=email[:NAME_LIMIT])
    else:
        name = clean_text(organisation_name, what="The organisation's name", limit=NAME_LIMIT)
        seats = seats.filter(organisation__name=name)
        organisation = Organisation.objects.filter(name=name).first() or Organisation(name=name)
    if seat := seats.first():
        return seat
    if organisation.pk is None:
        organisation.save()
    role = Role.EDITOR if organisation.members.exists() else Role.OWNER
    return organisation.members.create(user=user, role=role)


def rename_user(name: str, *, user: User) -> None:
    user.name = clean_text(name, what="Your name", limit=NAME_LIMIT, required=False)
    user.save(update_fields=["name"])


def save_organisation(
    organisation: Organisation, *, name: str, time_zone: str, locale: str, currency: str
) -> None:
    """Validate and store the settings. The caller has checked who is asking."""
    organisation.name = clean_text(name, what="The organisation's name", limit=NAME_LIMIT)
    organisation.time_zone = time_zone
    organisation.locale = locale
    organisation.currency = currency
    try:
        organisation.full_clean()
    except ValidationError as error:
        raise Invalid(" ".join(error.messages)) from None
    settings = ["name", "time_zone", "locale", "currency"]
    organisation.save(update_fields=settings if organisation.pk else None)


def update_organisation(*, actor: Member, **settings: str) -> None:
    actor.require_owner()
    save_organisation(Organisation.objects.get(pk=actor.organisation_id), **settings)


def access_member(actor: Member, member_id: int) -> Member:
    member = actor.organisation.members.select_related("user").filter(pk=member_id).first()
    if member is None:
        raise NotFound("There is no such member.")
    return member


@transaction.atomic
def change_role(member_id: int, role: str, *, actor: Member) -> Member:
    member = access_member(actor, member_id)
    actor.require_owner()
    member.role = clean_role(role)
    if not member.is_owner:
        _step_down(member)
    member.save(update_fields=["role"])
    return member


@transaction.atomic
def remove_member(member_id: int, *, actor: Member) -> Member:
    """Owners may remove anyone, and anyone may leave."""
    member = access_member(actor, member_id)
    if member != actor:
        actor.require_owner()
    _step_down(member)
    member.delete()
    return member


def _step_down(member: Member) -> None:
    # The lock stops two owners from stepping down at once, each counting on the other.
    organisation = Organisation.objects.select_for_update().get(pk=member.organisation_id)
    if list(organisation.members.filter(role=Role.OWNER)) == [member]:
        raise Conflict("An organisation needs an owner. Make someone else an owner first.")
    # Otherwise a link that they still hold could bring them back as an owner.
    Invitation.objects.filter(invited_by=member).delete()
