"""Changes made by hand. Each answers that the page has changed, and the studio asks for it."""

from uuid import UUID

from django.core.paginator import Paginator
from django.http import HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe
from django_htmx.http import trigger_client_event

from sketch import editing, history
from sketch.access import access_page
from studio.errors import Invalid, TooLarge
from studio.pages import MemberRequest, member_required

VERSIONS_SHOWN = 30


def changed(response: HttpResponse | None = None) -> HttpResponse:
    return trigger_client_event(response or HttpResponse(status=204), "page-changed")


@require_POST
@member_required
def edit_text(request: MemberRequest, design_id: UUID) -> HttpResponse:
    page = access_page(request.member, design_id)
    if not {"address", "text"} <= request.POST.keys():
        raise Invalid("The page sent something unexpected. Reload it and try again.")
    editing.edit_text(page, request.POST["address"], request.POST["text"], actor=request.member)
    return changed()


@require_POST
@member_required
def add_pictures(request: MemberRequest, design_id: UUID) -> HttpResponse:
    """One bad file does not keep the others off the page."""
    page, refusals = access_page(request.member, design_id), []
    request.member.require_editor()
    files = request.FILES.getlist("file")
    if not files:
        raise Invalid("Choose a picture first.")
    for file in files:
        try:
            editing.add_picture(page, file, actor=request.member)
        except (Invalid, TooLarge) as refusal:
            refusals.append(refusal.message)
    if refusals:
        warning = {"message": " ".join(dict.fromkeys(refusals)), "level": "error"}
        return trigger_client_event(changed(), "toast", warning)
    return changed()


@require_POST
@member_required
def remove_picture(request: MemberRequest, design_id: UUID) -> HttpResponse:
    page = access_page(request.member, design_id)
    editing.remove_picture(page, request.POST.get("item", ""), actor=request.member)
    return changed()


@require_POST
@member_required
def undo(request: MemberRequest, design_id: UUID) -> HttpResponse:
    history.undo(access_page(request.member, design_id), actor=request.member)
    return changed()


@require_POST
@member_required
def redo(request: MemberRequest, design_id: UUID) -> HttpResponse:
    history.redo(access_page(request.member, design_id), actor=request.member)
    return changed()


@require_POST
@member_required
def restore(request: MemberRequest, design_id: UUID, number: int) -> HttpResponse:
    history.restore(access_page(request.member, design_id), number, actor=request.member)
    return trigger_client_event(changed(), "version-restored")


@require_safe
@never_cache
@member_required
def versions(request: MemberRequest, design_id: UUID) -> HttpResponse:
    page = access_page(request.member, design_id)
    every = page.versions.only("page", "number", "summary", "said", "created_at")
    listed = Paginator(every, VERSIONS_SHOWN).get_page(request.GET.get("page"))
    return render(request, "sketch/design/_versions.html", {"page": page, "listed": listed})
