"""Searching a whole workspace, and telling a page with no socket whether anything changed."""

from uuid import UUID

from django.http import HttpResponse, JsonResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from builder.records import display, live, workspaces
from builder.records.loading import schemas_of
from builder.records.querying import Query
from builder.records.searching import search_workspace
from builder.records.views.places import frame, grid_url
from builder.records.views.summaries import summarise
from studio.pages import MemberRequest, member_required


@require_safe
@member_required
def search_page(request: MemberRequest, workspace_id: UUID) -> HttpResponse:
    workspace = workspaces.access_workspace(request.member, workspace_id)
    text = request.GET.get("search", "")
    groups = [
        {
            "table": table,
            "name": table.name,
            "count": page.count,
            "all_url": grid_url(Query(table, search=text)),
            "summaries": [
                summarise(row, without=None, most=3)
                for row in display.rows(page.records, actor=request.member)
            ],
        }
        for table, page in search_workspace(schemas_of([workspace])[0], text).items()
    ]
    context = frame(request, workspace) | {"search": text, "groups": groups}
    return render(request, "records/search.html", context)


@require_safe
@member_required
def state(request: MemberRequest, workspace_id: UUID) -> HttpResponse:
    return JsonResponse(live.state_of(workspaces.access_workspace(request.member, workspace_id)))
