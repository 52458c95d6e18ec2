"""A demo's own page, and the parts of its tabs that are fetched as they are used."""

from collections.abc import Callable
from functools import wraps
from typing import Any
from uuid import UUID

from django.core.paginator import Paginator
from django.http import HttpResponse
from django.http.response import HttpResponseBase
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from builder.agents.demos import showing, validating
from builder.agents.demos.access import access_demo, access_preview, demos_of, previews_of
from builder.agents.demos.models import Demo, Preview
from builder.agents.demos.preview import previews
from builder.agents.demos.readiness import standing_of
from builder.agents.demos.removing import can_delete, delete_demo
from studio.errors import Conflict, Invalid
from studio.pages import MemberRequest, go_to, member_required

View = Callable[..., HttpResponseBase]

PAGE_SIZE = 50
ACTS: dict[str, Callable[[MemberRequest, Preview], None]] = {
    "say": lambda request, preview: previews.send(
        preview, request.POST.get("message", ""), speaker=request.POST.get("speaker", "customer")
    ),
    "verify": lambda request, preview: previews.act_as_verified(
        preview, "verified" in request.POST
    ),
    "retry": lambda request, preview: previews.retry(preview),
    "wrap-up": lambda request, preview: previews.wrap_up(preview),
}


def demo_view(view: View) -> View:
    """Hands the view the demo. Only a member who may edit can post."""

    @member_required
    @wraps(view)
    def guarded(request: MemberRequest, demo_id: UUID, **more: Any) -> HttpResponseBase:
        demo = access_demo(request.member, demo_id, edit=request.method == "POST")
        return view(request, demo, **more)

    return guarded


@require_safe
@member_required
def demo_list(request: MemberRequest) -> HttpResponse:
    built = demos_of(request.member).exclude(revision=0).select_related("creator")
    page = Paginator(built, PAGE_SIZE).get_page(request.GET.get("page"))
    return render(request, "agents/demos/list.html", {"page": page})


@require_safe
@demo_view
def demo_page(request: MemberRequest, demo: Demo) -> HttpResponse:
    if demo.design_id and not demo.handed_off_at:
        return go_to(request, "design", demo.design_id)
    context = showing.tabs(demo, demo.project, standing_of(demo)) | {
        "can_discuss": demo.design_id and demo.creator_id == request.member.user_id,
        "can_delete": can_delete(demo, request.member),
    }
    return render(request, "agents/demos/demo.html", context)


@require_POST
@demo_view
def delete(request: MemberRequest, demo: Demo) -> HttpResponse:
    delete_demo(demo, actor=request.member)
    return go_to(request, "demos")


@require_POST
@demo_view
def start(request: MemberRequest, demo: Demo) -> HttpResponse:
    """Carry on the member's latest preview, unless they ask for a new one."""
    preview = previews_of(request.member, demo).first()
    unused = preview and not preview.stage.lines[1:]
    if preview is None or (
        preview.revisions != demo.revisions() if unused else "again" in request.POST
    ):
        try:
            preview = previews.start_preview(demo, actor=request.member)
        except Conflict as reason:
            return render(request, "agents/demos/_unplayable.html", {"reason": reason.message})
    return _draw(request, preview)


@require_safe
@never_cache
@demo_view
def follow(request: MemberRequest, demo: Demo, preview_id: UUID) -> HttpResponse:
    preview = access_preview(request.member, demo, preview_id)
    return HttpResponse(status=204) if preview.is_live else _draw(request, preview)


@require_POST
@demo_view
def act(request: MemberRequest, demo: Demo, preview_id: UUID, how: str) -> HttpResponse:
    preview = access_preview(request.member, demo, preview_id)
    ACTS[how](request, preview)
    return _draw(request, preview)


@require_POST
@demo_view
def observe(request: MemberRequest, demo: Demo) -> HttpResponse:
    step, works = request.POST.get("step", ""), request.POST.get("works")
    if works not in ("yes", "no"):
        raise Invalid("Say whether the step works or not.")
    note = request.POST.get("note", "")
    validating.observe(demo, step=step, works=works == "yes", note=note, actor=request.member)
    row = next(each for each in showing.observed_steps(demo) if each["step"].key == step)
    return render(request, "agents/demos/_observed.html", {"demo": demo, "row": row})


@never_cache
@demo_view
def tests(request: MemberRequest, demo: Demo) -> HttpResponse:
    if request.method == "POST":
        validating.run_tests(demo, key=request.POST.get("key", ""), actor=request.member)
    shown = showing.test_results(demo)
    if request.GET.get("mark") == shown["mark"]:
        return HttpResponse(status=204)
    return render(request, "agents/demos/_tests.html", shown)


def _draw(request: MemberRequest, preview: Preview) -> HttpResponse:
    return render(request, "agents/demos/_play.html", showing.played(preview))
