"""Pages about a whole workspace."""

from typing import Any
from uuid import UUID

from django.conf import settings
from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_POST, require_safe

from builder.records import live, rules, samples, workspaces
from builder.records.answers import home
from builder.records.answers.tiles import Tile
from builder.records.loading import schemas_of
from builder.records.names import fold
from builder.records.views.places import frame, return_url
from studio.pages import MemberRequest, go_to, member_required
from studio.text import counted

PAGE_SIZE = 48


@require_safe
@member_required
def workspace_list(request: MemberRequest) -> HttpResponse:
    listed = workspaces.list_workspaces(request.member).reverse()
    found: Any = listed.values_list("pk", flat=True)
    if text := request.GET.get("q", "").strip():
        # Not in SQL, where only some databases ignore the case of every alphabet.
        wanted = fold(text)
        found = [id for id, name in listed.values_list("pk", "name") if wanted in fold(name)]
    page = Paginator(found, PAGE_SIZE).get_page(request.GET.get("page"))
    context = {
        "page": page,
        "text": text,
        "searchable": text or page.paginator.count > workspaces.MAX_IN_SIDEBAR,
        "folders": workspaces.as_folders(list(listed.filter(pk__in=list(page)))),
    }
    return render(request, "records/workspaces.html", context)


@require_safe
@member_required
def workspace_page(request: MemberRequest, workspace_id: UUID) -> HttpResponse:
    workspace = workspaces.access_workspace(request.member, workspace_id)
    version = live.state_of(workspace)["version"]
    [schema], tiles = schemas_of([workspace]), home.tiles_of(workspace)
    counts = [Tile("number", table.slug) for table in schema.tables]
    answers = home.answers(workspace, [*tiles, *counts], actor=request.member)
    context = {
        "answers": answers[: len(tiles)],
        "tables": list(zip(schema.tables, answers[len(tiles) :], strict=True)),
        "arranging": request.member.can_edit and "arrange" in request.GET,
        "rules": [(rule, rules.wording(rule)) for rule in schema.rules],
        "version": version,
        "has_mail": settings.MAIL_IS_SET_UP,
        "sample_count": samples.count_samples(workspace),
    }
    return render(request, "records/workspace.html", frame(request, workspace) | context)


@require_POST
@member_required
def rename(request: MemberRequest, workspace_id: UUID) -> HttpResponse:
    workspace = workspaces.access_workspace(request.member, workspace_id, edit=True)
    workspaces.rename_workspace(workspace, request.POST.get("name", ""), actor=request.member)
    messages.success(request, "The workspace is renamed.")
    return go_to(request, return_url(request) or "workspace", workspace_id)


@require_POST
@member_required
def delete(request: MemberRequest, workspace_id: UUID) -> HttpResponse:
    workspace = workspaces.access_workspace(request.member, workspace_id, edit=True)
    workspaces.delete_workspace(workspace, actor=request.member)
    messages.success(request, f"“{workspace.name}” is deleted.")
    return go_to(request, "workspaces")


@require_POST
@member_required
def remove_samples(request: MemberRequest, workspace_id: UUID) -> HttpResponse:
    workspace = workspaces.access_workspace(request.member, workspace_id, edit=True)
    count = samples.remove_samples(workspace, actor=request.member)
    messages.success(request, f"Removed {counted(count, 'sample record')}.")
    return go_to(request, return_url(request) or "workspace", workspace_id)
