"""Where a published agent can be reached, by whom, and how often."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from urllib.parse import urlsplit

from django.conf import settings
from django.db import transaction
from django.http import HttpRequest
from django.http.request import validate_host
from django.urls import reverse

from builder.agents.access import lock_agent
from builder.agents.models import Agent
from builder.agents.publishing.models import Publication
from builder.agents.publishing.versions import publication_of
from builder.agents.verifying.methods import Site
from studio.accounts.models import Member
from studio.errors import Invalid
from studio.text import quoted

MAX_SITES = 50
MAX_RATE = 1_000_000
HOST = re.compile(r"(\*\.)?[a-z0-9-]+(\.[a-z0-9-]+)*")  # As a Content-Security-Policy has them.


@dataclass(frozen=True)
class Addresses:
    page: str
    embed: str
    api: str


def site_of(request: HttpRequest) -> Site:
    return Site(f"{request.scheme}://{request.get_host()}")


def site_to_share(request: HttpRequest) -> Site:
    """On one's own computer, `localhost` is the name under which passkeys work."""
    site = site_of(request)
    if site.host == "127.0.0.1" and validate_host("localhost", settings.ALLOWED_HOSTS):
        return Site(site.origin.replace(site.host, "localhost"))
    return site


def addresses_of(publication: Publication, site: Site) -> Addresses:
    script, api = (
        site.origin + reverse(name, args=[publication.token])
        for name in ("public-chat-embed", "public-chat-start")
    )
    page = site.origin + publication.get_absolute_url()
    return Addresses(page, f'<script src="{script}" async></script>', api)


@transaction.atomic
def set_reach(
    agent: Agent,
    *,
    actor: Member,
    sites: Sequence[str] | None = None,
    conversations_an_hour: int | None = None,
    messages_an_hour: int | None = None,
) -> Publication:
    """What is left out stays as it is. A change holds at once, for every version."""
    publication = publication_of(lock_agent(actor, agent.pk))
    if sites is not None:
        if len(sites) > MAX_SITES:
            raise Invalid(f"There are {len(sites):,} sites; the limit is {MAX_SITES}.")
        publication.sites = list(dict.fromkeys(map(_origin, sites)))
    if conversations_an_hour is not None:
        publication.conversations_an_hour = _rate(conversations_an_hour)
    if messages_an_hour is not None:
        publication.messages_an_hour = _rate(messages_an_hour)
    publication.save()
    return publication


def is_listed(origin: str, sites: Sequence[str]) -> bool:
    """Whether a browser's `Origin` is one of the sites. It leaves the usual port out."""
    usual = ":443" if origin.startswith("https:") else ":80"
    patterns = (re.escape(site).replace(r"\*", "[a-z0-9.-]+") for site in sites)
    return any(re.fullmatch(each, origin + port) for each in patterns for port in ("", usual))


def _origin(text: str) -> str:
    """People paste whole addresses, or type a bare name."""
    text = text.strip()
    try:
        parts = urlsplit(text if "://" in text else f"https://{text}")
        host, port = (parts.hostname or "").encode("idna").decode(), parts.port
        if parts.scheme in ("http", "https") and HOST.fullmatch(host) and not parts.username:
            return f"{parts.scheme}://{host}" + (f":{port}" if port else "")
    except ValueError:
        pass
    raise Invalid(f"{quoted(text)} is not a site. Write it like example.com or *.example.com.")


def _rate(number: int) -> int:
    if not 1 <= number <= MAX_RATE:
        raise Invalid(f"A limit is a whole number from 1 to {MAX_RATE:,}, not {number}.")
    return number
