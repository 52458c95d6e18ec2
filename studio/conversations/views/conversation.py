"""A design's page. Every change is saved first and drawn from the database, so a reload agrees."""

import uuid
from typing import Any
from uuid import UUID

from django.contrib import messages
from django.http import HttpResponse, QueryDict
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe
from django_htmx.http import HttpResponseClientRedirect, trigger_client_event
from pydantic import ValidationError

from studio.conversations import designs
from studio.conversations.access import access_design
from studio.conversations.admission import admit
from studio.conversations.kinds import kind_of
from studio.conversations.models import Design, Gate
from studio.conversations.moves import Move
from studio.conversations.offering import offered_kinds, why_off
from studio.engines import registry
from studio.errors import Conflict, Invalid
from studio.pages import MemberRequest, go_to, member_required
from studio.questions import UNSURE, Answer


@require_safe
@never_cache
@member_required
def conversation(request: MemberRequest, design_id: UUID) -> HttpResponse:
    design = access_design(request.member, design_id)
    if "revision" not in request.GET:
        model = registry.status(registry.Choice(**design.engine))
        context = _context(request, design) | {"model": model}
        return render(request, "conversations/design.html", context)
    if request.GET["revision"] != str(design.revision):
        return _redraw(request, design_id)
    if turn := design.current_turn:
        return render(request, "conversations/_progress_update.html", {"turn": turn})
    return HttpResponse(status=204)


@require_POST
@member_required
def make_move(request: MemberRequest, design_id: UUID) -> HttpResponse:
    design = access_design(request.member, design_id)
    try:
        admit(design, _read_move(request.POST), request_id=str(uuid.uuid4()), actor=request.member)
    except Conflict as conflict:
        warning = {"message": conflict.message, "level": "warning"}
        return trigger_client_event(_redraw(request, design_id), "toast", warning)
    return trigger_client_event(_redraw(request, design_id), "move-accepted")


@require_POST
@member_required
def stop(request: MemberRequest, design_id: UUID) -> HttpResponse:
    designs.stop_design(access_design(request.member, design_id), actor=request.member)
    return _redraw(request, design_id)


@require_POST
@member_required
def hand_off(request: MemberRequest, design_id: UUID) -> HttpResponse:
    design = access_design(request.member, design_id)
    try:
        path = kind_of(design.type).hand_off(design, request.member)
    except Conflict as conflict:
        messages.warning(request, conflict.message)
        return go_to(request, "design", design_id)
    return HttpResponseClientRedirect(path) if request.htmx else redirect(path)


@require_POST
@member_required
def reopen(request: MemberRequest, design_id: UUID) -> HttpResponse:
    designs.reopen_design(access_design(request.member, design_id), actor=request.member)
    return go_to(request, "design", design_id)


@require_POST
@member_required
def change_type(request: MemberRequest, design_id: UUID) -> HttpResponse:
    design = access_design(request.member, design_id)
    fresh = designs.change_type(design, request.POST.get("type", ""), actor=request.member)
    return go_to(request, "design", fresh.pk)


@require_POST
@member_required
def rename(request: MemberRequest, design_id: UUID) -> HttpResponse:
    design = access_design(request.member, design_id)
    designs.rename_design(design, request.POST.get("title", ""), actor=request.member)
    return go_to(request, "design", design_id)


@require_POST
@member_required
def delete(request: MemberRequest, design_id: UUID) -> HttpResponse:
    design = access_design(request.member, design_id)
    designs.delete_design(design, actor=request.member)
    messages.success(request, f"Deleted “{design.title}”.")
    return go_to(request, "home")


def _redraw(request: MemberRequest, design_id: UUID) -> HttpResponse:
    context = _context(request, access_design(request.member, design_id))
    return render(request, "conversations/_stage_update.html", context)


def _context(request: MemberRequest, design: Design) -> dict[str, Any]:
    """The revision was read first, so a page drawn across a change is drawn again."""
    kind, gate = kind_of(design.type), design.open_gate
    turn = design.current_turn or design.latest_turn
    return {
        "design": design,
        "kind": kind,
        "other_kinds": [other for other in offered_kinds() if other is not kind],
        "switched_off": why_off(design.type),
        "turn": turn,
        "gate": gate,
        "questions": gate.payload if gate and gate.type == Gate.QUESTIONS else None,
        "thread": design.messages.select_related("turn", "gate"),
        "sources": design.sources.select_related("upload").defer("text"),
        "unsure": UNSURE,
        **kind.page_context(design, gate, request.member),
    }


def _read_move(form: QueryDict) -> Move:
    answers = [
        Answer(
            question_id=name,
            values=form.getlist(f"values.{name}"),
            text=form.get(f"text.{name}", ""),
            unsure=f"unsure.{name}" in form,
        )
        for name in form.getlist("question")
    ]
    sent = {
        "action": form.get("action"),
        "text": form.get("message", ""),
        "intent": form.get("intent", ""),
        "design_revision": form.get("revision"),
        "gate_id": form.get("gate"),
        "gate_version": form.get("version"),
        "answers": answers,
    }
    try:
        return Move.model_validate(sent)
    except ValidationError:
        raise Invalid("The page sent something unexpected. Reload it and try again.") from None
