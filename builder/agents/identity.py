"""The organisation's own way of checking who a customer is."""

from django.db import transaction

from builder.agents.models import IdentitySetting
from builder.agents.parsing import stored
from builder.agents.shapes.capabilities import Identity
from studio.accounts.models import Member


def identity_setting() -> Identity | None:
    setting = IdentitySetting.objects.first()
    return Identity.model_validate(setting.content) if setting else None


@transaction.atomic
def set_identity(identity: Identity | None, *, actor: Member) -> None:
    """It holds for what is designed from now on. None goes back to the default."""
    actor.require_owner()
    if identity is None:
        IdentitySetting.objects.filter(organisation=actor.organisation).delete()
    else:
        IdentitySetting.objects.update_or_create(
            organisation=actor.organisation, defaults={"content": stored(identity)}
        )
