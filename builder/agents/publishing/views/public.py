"""What visitors get. Nothing here reads or sets a cookie, so it works in any site's frame."""

from collections.abc import Callable
from functools import wraps
from pathlib import Path
from typing import Any
from uuid import UUID

from babel import Locale
from django.conf import settings
from django.contrib.staticfiles import finders
from django.http import HttpRequest, HttpResponse
from django.template.loader import render_to_string
from django.views.decorators.cache import cache_control, never_cache
from django.views.decorators.clickjacking import xframe_options_exempt
from django.views.decorators.http import conditional_page, require_safe

from builder.agents.publishing import visits
from builder.agents.publishing.api.visiting import KEY
from builder.agents.publishing.models import Publication, Visit
from builder.agents.publishing.reach import site_of
from builder.agents.runtime.conversations import MAX_MESSAGE
from builder.agents.runtime.dialogue.respond import opening
from builder.agents.runtime.models import Conversation
from builder.agents.shapes.config import Config
from builder.agents.verifying.codes import MINUTES, NO_MAIL
from studio.accounts.tenancy import acting_for
from studio.errors import NotFound

View = Callable[..., HttpResponse]

POLICY = (
    "default-src 'self'; object-src 'none'; frame-src 'none'; base-uri 'none'; form-action 'none'"
)


def public_view(view: View) -> View:
    """Hands the view the publication, and works as its organisation."""

    @require_safe
    @never_cache
    @xframe_options_exempt
    @wraps(view)
    def guarded(request: HttpRequest, token: str, **more: Any) -> HttpResponse:
        sites = []
        try:
            publication = visits.find_public(token)
            sites = publication.sites
            with acting_for(publication.organisation):
                response = view(request, publication, **more)
        except NotFound:
            response = _draw("missing.html", {}, status=404)
        framing = f"; frame-ancestors 'self' {' '.join(sites)}" if sites else ""
        response["Content-Security-Policy"] = POLICY + framing
        response["X-Robots-Tag"] = "noindex"
        return response

    return guarded


@public_view
def page(request: HttpRequest, publication: Publication) -> HttpResponse:
    with_passkeys = publication.agent.versions.filter(
        content__capabilities__identity__method="passkey"  # A conversation may be on any of them.
    )
    context = {
        "embedded": "embedded" in request.GET,
        "trusts_host": bool(publication.sites) or not with_passkeys.exists(),
        "most": MAX_MESSAGE,
    }
    return _draw("chat.html", context | _talk(request, publication, None))


@public_view
def talk(
    request: HttpRequest, publication: Publication, conversation_id: UUID | None = None
) -> HttpResponse:
    """A conversation begins with the first message. Until then there is the greeting alone."""
    key = request.headers.get(KEY.name, "")
    found = visits.access_visit(publication, conversation_id, key) if conversation_id else None
    return _draw("_talk.html", _talk(request, publication, found))


@require_safe
@cache_control(no_cache=True)
@conditional_page
def embed(request: HttpRequest, token: str) -> HttpResponse:
    """A withdrawn agent leaves no dead button on its owner's site."""
    try:
        visits.find_public(token)
    except NotFound as missing:
        script = f"// {missing.message}\n"
    else:
        script = Path(str(finders.find("agents/publishing/embed.js"))).read_text(encoding="utf-8")
    shared = {"Cross-Origin-Resource-Policy": "cross-origin"}
    return HttpResponse(script, "text/javascript; charset=utf-8", headers=shared)


def _talk(
    request: HttpRequest, publication: Publication, conversation: Conversation | None
) -> dict[str, Any]:
    version = conversation.version if conversation else publication.agent.published
    assert version is not None
    config = version.config
    greeting = [said] if (said := opening(config)) else []
    return {
        "publication": publication,
        "config": config,
        "identity": config.capabilities.identity,
        "languages": _languages(config, publication.organisation.locale),
        "talk": visits.seen_by_visitor(conversation) if conversation else {"lines": greeting},
        "contact": conversation and Visit.objects.get(conversation=conversation).contact,
        "passkey_obstacle": site_of(request).passkey_obstacle,
        "enrolment_obstacle": "" if settings.MAIL_IS_SET_UP else NO_MAIL,
        "code_minutes": MINUTES,
    }


def _languages(config: Config, locale: str) -> dict[str, str]:
    """A draft names its languages in English. Speech needs their codes."""
    codes = {name.lower(): code for code, name in Locale("en").languages.items()}
    both = config.capabilities.translation
    customer = both.incoming.source if both else config.capabilities.language
    names = {"customer": customer, "rep": both.outgoing.source if both else ""}
    return {who: codes.get(name.lower(), locale).replace("_", "-") for who, name in names.items()}


def _draw(template: str, context: dict[str, Any], status: int = 200) -> HttpResponse:
    return HttpResponse(
        render_to_string(f"agents/publishing/public/{template}", context), status=status
    )
