"""The list of changes, and the trash."""

from uuid import UUID

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from builder.records.changes import restoring, trash, undoing
from builder.records.views.places import frame, return_url
from builder.records.workspaces import access_workspace
from studio.errors import Conflict, Invalid
from studio.pages import MemberRequest, go_to, member_required

PAGE = 50


@require_safe
@member_required
def change_list(request: MemberRequest, workspace_id: UUID) -> HttpResponse:
    workspace = access_workspace(request.member, workspace_id)
    page = Paginator(undoing.changes_of(workspace), PAGE).get_page(request.GET.get("page"))
    return render(request, "changes/list.html", frame(request, workspace) | {"page": page})


@require_http_methods(["GET", "HEAD", "POST"])
@member_required
def undo(request: MemberRequest, workspace_id: UUID, change_id: int) -> HttpResponse:
    workspace = access_workspace(request.member, workspace_id, edit=True)
    change = undoing.access_change(workspace, change_id)
    context = frame(request, workspace) | {"change": change}
    try:
        if request.method == "POST":
            undoing.undo_change(change, actor=request.member)
            messages.success(request, "The change is undone.")
            return go_to(request, return_url(request) or "structure-changes", workspace_id)
        context["lines"] = undoing.preview_undo(change, actor=request.member).lines
    except Conflict as refusal:
        context["problem"] = refusal.message
    refused = request.method == "POST"
    return render(request, "changes/undo.html", context, status=409 if refused else 200)


@require_safe
@member_required
def trash_page(request: MemberRequest, workspace_id: UUID) -> HttpResponse:
    workspace = access_workspace(request.member, workspace_id)
    context = {"items": trash.trash_of(workspace)}
    return render(request, "changes/trash.html", frame(request, workspace) | context)


@require_POST
@member_required
def restore(request: MemberRequest, workspace_id: UUID, item_id: int) -> HttpResponse:
    item = trash.access_item(access_workspace(request.member, workspace_id, edit=True), item_id)
    try:
        restoring.restore(item, actor=request.member)
        messages.success(request, f"“{item.name}” is back.")
    except (Conflict, Invalid) as refusal:
        messages.error(request, refusal.message)
    return go_to(request, "structure-trash", workspace_id)


@require_POST
@member_required
def purge(request: MemberRequest, workspace_id: UUID, item_id: int) -> HttpResponse:
    item = trash.access_item(access_workspace(request.member, workspace_id, edit=True), item_id)
    trash.purge(item, actor=request.member)
    messages.success(request, f"“{item.name}” is deleted for good.")
    return go_to(request, "structure-trash", workspace_id)
