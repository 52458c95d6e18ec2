"""Looking at a page: the live preview, an earlier version, and the download."""

from uuid import UUID

from django.http import HttpResponse
from django.urls import reverse
from django.utils.http import content_disposition_header
from django.utils.text import slugify
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from sketch.access import access_page, access_version
from sketch.connections.concerns import concerns_of
from sketch.connections.looking import look_up
from sketch.html import page_html
from sketch.rendering import serving
from sketch.rendering.versions import render_version
from studio.errors import NotFound
from studio.pages import MemberRequest, member_required


@require_safe
@never_cache
@member_required
def preview(request: MemberRequest, design_id: UUID) -> HttpResponse:
    page = access_page(request.member, design_id)
    live = look_up(page.content)
    if request.member.can_edit:
        for concern in concerns_of(page.content):
            live.notes[concern.section_id] = concern.text  # A fault comes last, and so it wins.
    html = render_version(
        page,
        page.current,
        lambda digest: reverse("page-picture", args=[design_id, digest]),
        editable=request.member.can_edit,
        live=live,
    )
    return serving.editable(html)


@require_safe
@never_cache
@member_required
def version(request: MemberRequest, design_id: UUID, number: int) -> HttpResponse:
    page = access_page(request.member, design_id)
    return serving.sealed(page_html(page, access_version(page, number)))


@require_safe
@member_required
def picture(request: MemberRequest, design_id: UUID, digest: str) -> HttpResponse:
    found = access_page(request.member, design_id).pictures.filter(digest=digest).first()
    if found is None:
        raise NotFound("There is no such picture.")
    response = serving.picture_response(found)
    response["Cache-Control"] = "private, max-age=86400, immutable"
    return response


@require_safe
@never_cache
@member_required
def download(request: MemberRequest, design_id: UUID) -> HttpResponse:
    page = access_page(request.member, design_id)
    hero = page.content.hero
    name = slugify(hero.name or hero.headline, allow_unicode=True)[:60] or "page"
    response = serving.sealed(page_html(page, absolute=request.build_absolute_uri))
    response["Content-Disposition"] = str(content_disposition_header(True, f"{name}.html"))
    return response
