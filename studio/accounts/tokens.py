"""Issuing and recognising API tokens."""

import hashlib
import secrets

from studio.accounts.models import Member, Token
from studio.text import clean_text


def issue_token(member: Member, name: str) -> str:
    """Return a new token. This is the only time that it can be read."""
    secret = "sayso_" + secrets.token_urlsafe(32)
    Token.objects.create(
        member=member,
        name=clean_text(name, what="The token's name", limit=100),
        digest=_digest(secret),
        last_characters=secret[-4:],
    )
    return secret


def member_for_header(authorization: str) -> Member | None:
    """The member that an `Authorization: Bearer` header acts for."""
    scheme, _, secret = authorization.partition(" ")
    if scheme.lower() != "bearer":
        return None
    holders = Member.objects.filter(tokens__digest=_digest(secret.strip()), user__is_active=True)
    return holders.select_related("user", "organisation").first()


def _digest(secret: str) -> str:
    return hashlib.sha256(secret.encode()).hexdigest()
