"""An owner's view of the passkeys that customers have created."""

from django.db.models import QuerySet

from builder.agents.verifying.models import Passkey
from studio.accounts.models import Member
from studio.errors import NotFound
from studio.text import clean_text


def passkeys_of(actor: Member, search: str = "") -> QuerySet[Passkey]:
    actor.require_owner()
    search = clean_text(search.lower(), what="The search", limit=254, required=False)
    return Passkey.objects.filter(organisation=actor.organisation_id, email__contains=search)


def remove_passkey(passkey_id: int, *, actor: Member) -> Passkey:
    passkey = passkeys_of(actor).filter(pk=passkey_id).first()
    if passkey is None:
        raise NotFound("There is no such passkey. It may have been removed.")
    passkey.delete()
    return passkey
