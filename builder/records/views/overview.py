"""Pages about a whole workspace."""

from uuid import UUID

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import render
from django.template.defaultfilters import pluralize
from django.views.decorators.http import require_POST, require_safe

from builder.records import history, reading, rules, samples, workspaces
from builder.records.loading import schema_of
from builder.records.views.places import frame, return_url
from studio.pages import MemberRequest, go_to, member_required

RECENT_RUNS = 50


@require_safe
@member_required
def workspace_list(request: MemberRequest) -> HttpResponse:
    return render(
        request, "records/workspaces.html", {"folders": workspaces.sidebar(request.member)}
    )


@require_safe
@member_required
def workspace_page(request: MemberRequest, workspace_id: UUID) -> HttpResponse:
    workspace = workspaces.access_workspace(request.member, workspace_id)
    schema = schema_of(workspace)
    context = {
        "tables": [(table, reading.list_records(table, limit=1)) for table in schema.tables],
        "rules": [(rule, rules.wording(rule)) for rule in schema.rules],
        "sample_count": samples.count_samples(workspace),
    }
    return render(request, "records/workspace.html", frame(request, workspace) | context)


@require_safe
@member_required
def rule_list(request: MemberRequest, workspace_id: UUID) -> HttpResponse:
    workspace = workspaces.access_workspace(request.member, workspace_id)
    schema = schema_of(workspace)
    runs = list(history.rule_runs(workspace)[:RECENT_RUNS])
    tables = {rule.id: rule.table for rule in schema.rules}
    titles = {
        table: reading.titles(table, [r.record_id for r in runs if tables[r.rule_id] is table])
        for table in set(tables.values())
    }
    context = {
        "rules": [(rule, rules.wording(rule)) for rule in schema.rules],
        "runs": [
            (run, tables[run.rule_id], titles[tables[run.rule_id]].get(run.record_id))
            for run in runs
        ],
    }
    return render(request, "records/rules.html", frame(request, workspace) | context)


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
    messages.success(request, f"Removed {count} sample record{pluralize(count)}.")
    return go_to(request, return_url(request) or "workspace", workspace_id)
