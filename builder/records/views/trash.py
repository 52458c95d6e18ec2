"""The records in a workspace's trash, and erasing one."""

from uuid import UUID

from django.contrib import messages
from django.db.models import Count, Max, Min, QuerySet
from django.http import HttpResponse, JsonResponse
from django.shortcuts import render
from django.views.decorators.http import require_POST, require_safe

from builder.records import erasing, restoring, trash, workspaces
from builder.records.limits import MAX_SEARCH
from builder.records.models import TrashedRecord, Workspace
from builder.records.searching import search_workspace
from builder.records.views.places import frame, return_url, show_notices, table_url, whole_number
from studio.errors import Invalid
from studio.pages import MemberRequest, go_to, member_required
from studio.text import counted, listed, quoted

AT_A_TIME = 50


@require_safe
@member_required
def listing(request: MemberRequest, workspace_id: UUID) -> HttpResponse:
    """A line for each deletion, which may be of many records. A search lists them one by one."""
    workspace = workspaces.access_workspace(request.member, workspace_id)
    found, search = trash.in_trash(workspace), request.GET.get("search", "").replace("\0", "")
    limit = whole_number(request.GET.get("limit"), AT_A_TIME)
    groups = found.filter(title__icontains=search).values("pk" if search else "deletion")
    sized = groups.annotate(size=Count("pk"), first=Min("pk"), last=Max("pk")).order_by("-last")
    sizes = dict(sized.values_list("first", "size")[: limit + 1])
    firsts = found.filter(pk__in=list(sizes)[:limit]).select_related("table", "actor__user")
    context = {
        "deletions": [(first, sizes[first.pk] - 1) for first in firsts],
        "search": search,
        "next_limit": limit + AT_A_TIME if len(sizes) > limit else None,
    }
    return render(request, "records/_trashed.html", frame(request, workspace) | context)


@require_POST
@member_required
def restore(request: MemberRequest, workspace_id: UUID) -> HttpResponse:
    workspace = workspaces.access_workspace(request.member, workspace_id, edit=True)
    restored = restoring.restore(workspace, _chosen(request, workspace), actor=request.member)
    if request.htmx:
        return JsonResponse({"count": len(restored.records), "notices": restored.notices})
    messages.success(request, f"Restored {counted(len(restored.records), 'record')}.")
    show_notices(request, restored.notices)
    return go_to(request, return_url(request) or "structure-trash", workspace_id)


@require_POST
@member_required
def purge(request: MemberRequest, workspace_id: UUID) -> HttpResponse:
    workspace = workspaces.access_workspace(request.member, workspace_id, edit=True)
    chosen = trash.in_trash(workspace) if "all" in request.POST else _chosen(request, workspace)
    count = erasing.purge(workspace, chosen, actor=request.member)
    messages.success(request, f"Deleted {counted(count, 'record')} for good.")
    return go_to(request, "structure-trash", workspace_id)


@require_POST
@member_required
def erase(request: MemberRequest, workspace_id: UUID, slug: str, record_id: int) -> HttpResponse:
    table = workspaces.access_table(request.member, workspace_id, slug, edit=True)
    title = erasing.erase(table, record_id, actor=request.member)
    messages.success(request, "The record is erased, with its history.")
    name = title[:MAX_SEARCH] if table.is_contact else ""
    for other, page in search_workspace(table.schema, name).items():
        titles = listed(quoted(record.title, 40) for record in page.records)
        more = ", among others" if page.count > len(page.records) else ""
        messages.warning(request, f"That name is still found in {other.name}: {titles}{more}.")
    return go_to(request, return_url(request) or table_url(table))


def _chosen(request: MemberRequest, workspace: Workspace) -> QuerySet[TrashedRecord]:
    found = trash.in_trash(workspace)
    if "deletion" not in request.POST:
        return found.filter(pk=whole_number(request.POST.get("item"), 0))
    try:
        return found.filter(deletion=UUID(request.POST.get("deletion")))
    except ValueError:
        raise Invalid("That is not something in the trash.") from None
