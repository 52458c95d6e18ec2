"""The studio's Publish dialog."""

from uuid import UUID

from django.http import HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST

from sketch.access import access_page
from sketch.connections.concerns import concerns_of
from sketch.publishing import actions
from sketch.views.changes import changed
from studio.errors import Invalid
from studio.pages import MemberRequest, member_required


@require_http_methods(["GET", "POST"])
@never_cache
@member_required
def publication(request: MemberRequest, design_id: UUID) -> HttpResponse:
    if request.method == "GET":
        return _dialog(request, design_id)
    page = access_page(request.member, design_id)
    try:
        number = int(request.POST.get("version", ""))
    except ValueError:
        raise Invalid("The page sent something unexpected. Reload it and try again.") from None
    actions.publish(page, actor=request.member, number=number)
    return changed(_dialog(request, design_id))


@require_POST
@member_required
def withdraw(request: MemberRequest, design_id: UUID) -> HttpResponse:
    actions.withdraw(access_page(request.member, design_id), actor=request.member)
    return changed(_dialog(request, design_id))


def _dialog(request: MemberRequest, design_id: UUID) -> HttpResponse:
    page = access_page(request.member, design_id)
    standing = actions.standing_of(page)
    context = {
        "page": page,
        "standing": standing,
        "concerns": (concerns := concerns_of(page.content)),
        "is_broken": any(concern.is_fault for concern in concerns),
        "url": standing.path and request.build_absolute_uri(standing.path),
        "is_local": request.get_host().startswith(("127.", "localhost", "[::1]")),
    }
    return render(request, "sketch/publishing/_dialog.html", context)
