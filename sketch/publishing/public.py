"""What visitors get, without signing in. Knowing the address is the only permission."""

from django.http import HttpRequest, HttpResponse
from django.template.loader import render_to_string
from django.views.decorators.cache import cache_control
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import conditional_page, require_safe

from sketch.models import Picture
from sketch.publishing.models import Publication
from sketch.rendering import serving
from studio.accounts.tenancy import across_organisations, acting_for

# Browsers may keep a copy but must ask each time, so that a withdrawal holds at once.
always_asked_for = cache_control(no_cache=True)


@csrf_exempt
@require_safe
@always_asked_for
@conditional_page
def page(request: HttpRequest, token: str) -> HttpResponse:
    publication = _find(token)
    if publication is None:
        return _missing()
    # Not every browser takes 'self' to mean this host inside a sandbox. CSP has no IPv6 hosts.
    folder = "" if "[" in request.get_host() else f"{request.get_host()}{request.path}/"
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
        return live.select_related("organisation", "version").first()


def _missing() -> HttpResponse:
    response = serving.sealed(render_to_string("sketch/publishing/missing.html"))
    response.status_code = 404
    return response
