"""Home: where a design starts, and where recent ones are found again."""

import hashlib
import uuid
from dataclasses import dataclass
from typing import Any

from django.core.paginator import Paginator
from django.http import HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_http_methods

from studio.accounts.usage import CapReached
from studio.conversations.choosing import AUTO
from studio.conversations.designs import create_design, recent_designs
from studio.conversations.kinds import DesignKind, kind_of
from studio.conversations.models import Design, Gate, Status
from studio.conversations.moves import MAX_MESSAGE_LENGTH
from studio.conversations.offering import offered_kinds, why_off
from studio.engines import registry
from studio.errors import Forbidden, Invalid, TooLarge
from studio.pages import MemberRequest, go_to, member_required

PAGE_SIZE = 12
TROUBLE: dict[str, tuple[str, str]] = {
    Status.FAILED: ("Failed", "red"),
    Status.INTERRUPTED: ("Interrupted", "amber"),
    Status.CANCELLED: ("Stopped", "grey"),
}


@dataclass(frozen=True)
class Recent:
    design: Design
    kind: DesignKind
    working: bool
    standing: str
    colour: str


@require_http_methods(["GET", "HEAD", "POST"])
@member_required
def home(request: MemberRequest) -> HttpResponse:
    error = ""
    if request.method == "POST":
        request.member.require_editor()
        try:
            return go_to(request, "design", _start(request).pk)
        except (Invalid, TooLarge, Forbidden, CapReached) as refusal:
            error = refusal.message

    page = Paginator(recent_designs(request.member), PAGE_SIZE).get_page(request.GET.get("page"))
    recent = [_recent(design) for design in page]
    context = {"page": page, "recent": recent, "working": any(row.working for row in recent)}
    if request.htmx.target == "recent":
        return render(request, "conversations/_recent.html", context)
    form = {
        "kinds": offered_kinds(),
        "prompt": request.POST.get("prompt", ""),
        "chosen": request.POST.get("type") or request.GET.get("type"),
        "switched_off": why_off(request.GET.get("type", "")),
        "error": error,
        "limit": MAX_MESSAGE_LENGTH,
        "creation_key": uuid.uuid4(),
        "model": registry.status(),
    }
    return render(request, "conversations/home.html", context | form, status=400 if error else 200)


@require_http_methods(["GET", "POST"])
@member_required
def model_status(request: MemberRequest) -> HttpResponse:
    """The banner that follows the model's download. A POST tries a failed one again."""
    if request.method == "POST":
        request.member.require_editor()
        registry.prepare()
    return render(request, "conversations/_model.html", {"model": registry.status()})


def _start(request: MemberRequest) -> Design:
    type_name, prompt = request.POST.get("type", ""), request.POST.get("prompt", "")
    if not prompt.strip() and (type_name == AUTO or not kind_of(type_name).starts_blank):
        raise Invalid("Describe what you need first, or pick an example.")
    # Sending the form twice gives one design; going back and sending other words, a new one.
    one_shot, files = "one_shot" in request.POST, request.FILES.getlist("files")
    sent = repr([request.POST.get("creation_key"), type_name, prompt, one_shot, files])
    design, _ = create_design(
        type=type_name,
        prompt=prompt,
        creation_key=hashlib.sha256(sent.encode()).hexdigest(),
        one_shot=one_shot,
        files=files,
        actor=request.member,
    )
    return design


def _recent(design: Any) -> Recent:
    kind = kind_of(design.type)
    if design.working:
        standing = ("Working", "blue")
    elif design.has_ended:
        standing = ("Ended", "grey")
    elif design.turn_status in TROUBLE:
        standing = TROUBLE[design.turn_status]
    elif design.gate_type == Gate.QUESTIONS:
        standing = ("Questions for you", "amber")
    else:
        standing = kind.standing(design, design.gate_type)
    return Recent(design, kind, design.working, *standing)
