"""One edit by hand: the form, then the difference that it makes, then the approval."""

import hashlib
from typing import Any

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import render
from django.urls import reverse

from builder.records.changes import actions
from builder.records.changes.preparing import Edit
from builder.records.models import Workspace
from builder.records.views.places import frame, return_url
from builder.workspaces.card.edits import Edited
from builder.workspaces.card.forms.base import EditForm
from studio.errors import Conflict, Invalid
from studio.pages import MemberRequest, go_to

MOVES = {"up": -1, "down": 1}


def edit_page(
    request: MemberRequest, workspace: Workspace, form: EditForm, **more: Any
) -> HttpResponse:
    structure = reverse("structure", args=[workspace.pk])
    context = frame(request, workspace) | more | {"form": form}
    context["back"] = return_url(request) or structure
    step, status = request.POST.get("step", ""), 200
    try:
        if request.method == "POST" and (edited := _edited(form, step)):
            edit = Edit(plan=edited.plan, renamed_options=edited.renamed_options)
            preview = actions.preview(workspace, edit, actor=request.member)
            seal = hashlib.sha256(f"{preview.version}{edit.model_dump_json()}".encode()).hexdigest()
            # A move that does nothing else is plain to see, and as easy to take back.
            just_moves = step in MOVES and len(preview.lines) < 2
            if just_moves and not preview.lines:
                return go_to(request, context["back"])
            if preview.lines and (just_moves or request.POST.get("approved") == seal):
                actions.make_change(workspace, edit, actor=request.member, version=preview.version)
                if not just_moves:
                    messages.success(request, "The change is made. You can undo it under Changes.")
                leaves = step == "remove" and form.part == "table"
                return go_to(request, structure if leaves else context["back"])
            context |= {"lines": preview.lines, "seal": seal, "reviewed": True}
            context["differs"] = "approved" in request.POST
        elif request.method == "POST":
            status = 422
    except (Invalid, Conflict) as refusal:
        status = 422
        if form.is_bound and isinstance(refusal, Invalid) and refusal.code == "invalid":
            form.refuse(refusal)
        else:
            context["problem"] = refusal.message
    context["step"] = step if step in ("remove", *MOVES) else ""
    return render(request, "changes/edit.html", context, status=status)


def sent_data(request: MemberRequest) -> Any:
    """A removal or a move reads no input."""
    saves = request.method == "POST" and request.POST.get("step") not in ("remove", *MOVES)
    return request.POST if saves else None


def _edited(form: EditForm, step: str) -> Edited | None:
    if step == "remove":
        return form.remove()
    if step in MOVES:
        return form.move(MOVES[step])
    return form.save() if form.is_valid() else None
