"""Keeping an organisation's secrets."""

import re

import httpx2
from django.db.models import QuerySet

from builder.agents.connecting.models import Secret
from studio.accounts.models import Member
from studio.errors import Invalid, NotFound
from studio.outbound.addresses import check_url
from studio.outbound.secrets import seal
from studio.text import clean_text, quoted

MAX_SECRETS = 100
MAX_LENGTH = 4_000
NAME = re.compile(r"[a-z][a-z0-9_]{0,63}")


def secrets_of(actor: Member) -> QuerySet[Secret]:
    return Secret.objects.filter(organisation=actor.organisation_id)


def set_secret(name: str, *, server: str, value: str, actor: Member) -> Secret:
    """The server and the value are only ever set together, so no edit can send a key elsewhere."""
    actor.require_editor()
    if not NAME.fullmatch(name):
        raise Invalid(f"{quoted(name)} must be up to 64 small letters, digits and underscores.")
    value = value.strip()
    if not (0 < len(value) <= MAX_LENGTH and value.isascii() and value.isprintable()):
        raise Invalid(f"A secret is one line of up to {MAX_LENGTH:,} unaccented characters.")
    if secrets_of(actor).exclude(name=name).count() >= MAX_SECRETS:
        raise Invalid(f"An organisation keeps up to {MAX_SECRETS} secrets. Delete one first.")
    origin = clean_text(origin_of(check_url(server)), what="The server", limit=300)
    secret, _ = Secret.objects.update_or_create(
        organisation=actor.organisation,
        name=name,
        defaults={"server": origin, "sealed": seal(value)},
    )
    return secret


def delete_secret(name: str, *, actor: Member) -> None:
    """Tools that name it fail until it is set again."""
    secret = secrets_of(actor).filter(name=name).first() if NAME.fullmatch(name) else None
    if secret is None:
        raise NotFound("There is no such secret.")
    actor.require_editor()
    secret.delete()


def origin_of(url: str) -> str:
    """Read by the same parser that makes the call."""
    parsed = httpx2.URL(url)
    return f"{parsed.scheme}://{parsed.netloc.decode()}"
