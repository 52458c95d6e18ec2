"""The studio's Connect dialog."""

from uuid import UUID

from django.http import HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST, require_safe
from django_htmx.http import trigger_client_event

from sketch.access import access_page
from sketch.connections import actions, matching
from sketch.connections.concerns import concerns_of
from sketch.connections.picking import Kind, open_picker
from sketch.models import Page
from sketch.views.changes import changed
from studio.errors import Invalid
from studio.pages import MemberRequest, member_required


@require_safe
@never_cache
@member_required
def overview(request: MemberRequest, design_id: UUID) -> HttpResponse:
    return _overview(request, _page(request, design_id))


@require_http_methods(["GET", "POST"])
@never_cache
@member_required
def pick(request: MemberRequest, design_id: UUID, kind: Kind) -> HttpResponse:
    page, error = _page(request, design_id), ""
    picker = open_picker(page, kind, request.GET.get("section", ""))
    if request.method == "POST":
        picker.take(request.POST)
        if picker.source and request.POST.get("do") == "save":
            try:
                picker.save(page, picker.source, actor=request.member)
                return trigger_client_event(changed(), "connected")
            except Invalid as refusal:
                error = refusal.message
    context = {"page": page, "picker": picker, "error": error, "url": request.get_full_path()}
    return render(request, "sketch/connections/_picker.html", context, status=422 if error else 200)


@require_POST
@member_required
def remove(request: MemberRequest, design_id: UUID, kind: Kind) -> HttpResponse:
    page, section_id = _page(request, design_id), request.POST.get("section", "")
    page = actions.remove_section(page, section_id, kind, actor=request.member)
    return changed(_overview(request, page))


@require_POST
@member_required
def agent(request: MemberRequest, design_id: UUID) -> HttpResponse:
    page, chosen = _page(request, design_id), request.POST.get("agent", "")
    try:
        agent_id = UUID(chosen) if chosen else None
    except ValueError:
        raise Invalid("The page sent something unexpected. Reload it and try again.") from None
    if agent_id:
        page = actions.set_agent(page, agent_id, actor=request.member)
    else:
        page = actions.remove_agent(page, actor=request.member)
    return changed(_overview(request, page))


def _page(request: MemberRequest, design_id: UUID) -> Page:
    page = access_page(request.member, design_id)
    request.member.require_editor()
    return page


def _overview(request: MemberRequest, page: Page) -> HttpResponse:
    content, agents = page.content, matching.published_agents()
    concerns = {concern.section_id: concern for concern in concerns_of(content)}
    context = {
        "page": page,
        "connected": [(each, concerns[each.id]) for each in content.sections if each.is_connected],
        "assistant": content.assistant,
        "agent_concern": concerns.get(""),
        "agents": agents,
    }
    return render(request, "sketch/connections/_overview.html", context)
