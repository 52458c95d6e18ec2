"""A published page with forms, lists or an agent. It is drawn afresh for each visitor."""

import secrets

from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.urls import reverse

from builder.records.outside import Gone
from sketch.connections import looking, submitting
from sketch.connections.answers import Mistakes
from sketch.content import Content
from sketch.models import Version
from sketch.publishing.models import Publication
from sketch.rendering import serving
from sketch.rendering.live import Attempt
from sketch.rendering.versions import render_version
from studio.errors import Refusal, TooLarge
from studio.limits.rates import TooMany, address_of
from studio.text import UNSTORABLE, quoted

MAX_BYTES = 1_000_000
CLOSED = "This form is no longer taking answers, and yours were not sent."


class FormGone(Refusal):
    status = 410
    code = "form_gone"


def show(
    request: HttpRequest, publication: Publication, version: Version, attempt: Attempt | None = None
) -> HttpResponse:
    content, path = version.typed_content, publication.get_absolute_url()
    live = looking.look_up(content)
    live.actions = {each.id: f"{path}#{each.id}" for each in content.sections if each.form}
    live.nonce, live.frames_chat, live.attempt = secrets.token_hex(8), True, attempt
    live.sent = request.GET.get("sent", "")
    html = render_version(
        version.page,
        version,
        lambda digest: reverse("published-picture", args=[publication.token, digest]),
        live=live,
    )
    return serving.sealed(
        html,
        pictures_from=source(request, f"{path}/"),
        posts_to=f"'self' {source(request, path)}".strip() if live.actions else "",
        chat_from=live.chat and (source(request, live.chat) or "'self'"),
    )


def receive(request: HttpRequest, publication: Publication, version: Version) -> HttpResponse:
    """There is no CSRF token: a form acts for nobody who is signed in, and needs no cookie."""
    if int(request.META.get("CONTENT_LENGTH") or 0) > MAX_BYTES:
        raise TooLarge("That is too much to send; the limit is 1 MB. Go back, and shorten it.")
    content, sent = version.typed_content, request.POST
    section = next((each for each in content.sections if each.id == sent.get("form")), None)
    if section is None or section.form is None:
        raise FormGone(CLOSED)
    typed = {asked.id: sent.getlist(asked.id) for asked in section.form.fields}
    try:
        if not sent.get("leave_empty"):  # Only a robot sees it, and is told nothing.
            submitting.submit(
                section.form,
                typed,
                origin=f"the form on the page {quoted(_name(content, version))}",
                page=publication.token,
                visitor=address_of(request),
                nonce=sent.get("nonce", ""),
            )
    except Gone:
        raise FormGone(CLOSED) from None
    except (Mistakes, TooMany) as refusal:
        errors = refusal.details if isinstance(refusal, Mistakes) else {}
        kept = {id: [UNSTORABLE.sub("", text) for text in texts] for id, texts in typed.items()}
        attempt = Attempt(section.id, kept, errors, refusal.message)
        response = show(request, publication, version, attempt)
        response.status_code = refusal.status
        if isinstance(refusal, TooMany):
            response["Retry-After"] = refusal.details["retry_after"]
        return response
    thanks = f"{publication.get_absolute_url()}?sent={section.id}#{section.id}"
    return HttpResponseRedirect(thanks, status=303)


def source(request: HttpRequest, path: str) -> str:
    """Not every browser takes 'self' to mean this host inside a sandbox. CSP has no IPv6 hosts."""
    return "" if "[" in request.get_host() else f"{request.get_host()}{path}"


def _name(content: Content, version: Version) -> str:
    return content.hero.name or version.page.design.title
