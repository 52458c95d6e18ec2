"""Issuing and recognising API tokens."""

import hashlib
import secrets

from django.db.models import QuerySet

from studio.accounts.models import Member, Token
from studio.accounts.tenancy import across_organisations, acting_for
from studio.errors import NotFound
from studio.lookups import Lookup
from studio.text import clean_text

_holder: Lookup[Member] = Lookup(
    lambda: QuerySet(Member).filter(user__is_active=True).select_related("user", "organisation"),
    "tokens__digest",
)


def issue_token(member: Member, name: str) -> str:
    """Return a new token. This is the only time that it can be read."""
    secret = "sayso_" + secrets.token_urlsafe(32)
    with acting_for(member.organisation):
        Token.objects.create(
            member=member,
            name=clean_text(name, what="The token's name", limit=100),
            digest=digest_of(secret),
            last_characters=secret[-4:],
        )
    return secret


def revoke_token(token_id: int, *, actor: Member) -> None:
    deleted, _ = actor.tokens.filter(pk=token_id).delete()
    if not deleted:
        raise NotFound("There is no such token. It may have been revoked already.")


def member_for_header(authorization: str) -> Member | None:
    """The member that an `Authorization: Bearer` header acts for."""
    scheme, _, secret = authorization.partition(" ")
    if scheme.lower() != "bearer":
        return None
    with across_organisations():
        return _holder.find(tokens__digest=digest_of(secret.strip()))


def digest_of(secret: str) -> str:
    return hashlib.sha256(secret.encode(errors="replace")).hexdigest()
