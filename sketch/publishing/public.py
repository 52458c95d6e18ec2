"""What visitors get, without signing in. Knowing the address is the only permission."""

from django.http import HttpRequest, HttpResponse
from django.template.loader import render_to_string
from django.views.decorators.cache import cache_control
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import conditional_page, require_http_methods, require_safe

from sketch.models import Picture
from sketch.publishing import visiting
from sketch.publishing.models import Publication
from sketch.rendering import serving
from studio.accounts.tenancy import across_organisations, acting_for
from studio.errors import Refusal

# Browsers may keep a copy but must ask each time, so that a withdrawal holds at once.
always_asked_for = cache_control(no_cache=True)


@csrf_exempt
@require_http_methods(["GET", "HEAD", "POST"])
@always_asked_for
@conditional_page
def page(request: HttpRequest, token: str) -> HttpResponse:
    publication = _find(token)
    if publication is None or publication.version is None:
        return _missing()
    version = publication.version
    with acting_for(publication.organisation):
        if request.method == "POST":
            try:
                return visiting.receive(request, publication, version)
            except Refusal as refusal:
                return _say("Nothing was sent", refusal.message, refusal.status)
        if version.typed_content.is_connected:
            return visiting.show(request, publication, version)
    folder = visiting.source(request, f"{request.path}/")
    return serving.sealed(publication.html, pictures_from=folder)


@csrf_exempt
@require_safe
@always_asked_for
@conditional_page
def picture(request: HttpRequest, token: str, digest: str) -> HttpResponse:
    publication = _find(token)
    version = publication.version if publication else None
    if publication is None or version is None or digest not in version.typed_content.pictures:
        return _missing()
    with acting_for(publication.organisation):
        found = Picture.objects.filter(page=publication.page_id, digest=digest).first()
    return serving.picture_response(found) if found else _missing()


def _find(token: str) -> Publication | None:
    with across_organisations():
        live = Publication.objects.filter(token=token).exclude(version=None)
        return live.select_related("organisation", "version__page").first()


def _missing() -> HttpResponse:
    why = "It may have been withdrawn, or the address may be mistyped."
    return _say("There is no page here", why, 404)


def _say(title: str, text: str, status: int) -> HttpResponse:
    html = render_to_string("sketch/publishing/missing.html", {"title": title, "text": text})
    response = serving.sealed(html)
    response.status_code = status
    return response
