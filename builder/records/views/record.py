"""One record's page: its values, what it is linked with, and its history."""

from typing import Any
from uuid import UUID

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_POST, require_safe

from builder.records import display, history, live, reading, workspaces, writing
from builder.records.forms import in_page_order
from builder.records.loading import schema_of
from builder.records.views.places import frame, record_url, show_notices, table_url, whole_number
from builder.records.views.summaries import summarise
from studio.pages import MemberRequest, go_to, member_required

RELATED_SHOWN = 10
LONGEST_HEADING = 120
HISTORY_AT_A_TIME = 30
LONGEST_HISTORY = 1_000


@require_safe
@member_required
def record_page(
    request: MemberRequest, workspace_id: UUID, slug: str, record_id: int
) -> HttpResponse:
    workspace = workspaces.access_workspace(request.member, workspace_id)
    version = live.state_of(workspace)["version"]
    table = schema_of(workspace).table(slug)
    record = reading.get_record(table, record_id)
    [row] = display.rows([record], actor=request.member)
    related = reading.related_records(record, limit=RELATED_SHOWN)
    # The title is the heading. It is among the values only when the heading cuts it short.
    fields = in_page_order(table)[0 if len(record.title) > LONGEST_HEADING else 1 :]
    limit = min(whole_number(request.GET.get("history"), HISTORY_AT_A_TIME), LONGEST_HISTORY)
    entries = history.history_of(record, actor=request.member, limit=limit + 1)
    context = {
        "version": version,
        "longest_heading": LONGEST_HEADING,
        "table": table,
        "record": record,
        "owner": history.origin_of(record) or display.owner_of(record),
        "cells": [row.cell(field.slug) for field in fields if not field.messaging],
        "messaging_cells": [cell for cell in row.cells if cell.field.messaging],
        "related": [related_list(request, group, record.id) for group in related],
        "history": entries[:limit],
        "more_history": limit * 3 if limit < min(len(entries), LONGEST_HISTORY) else None,
    }
    return render(request, "records/record.html", frame(request, workspace) | context)


@require_POST
@member_required
def restore_value(
    request: MemberRequest, workspace_id: UUID, slug: str, record_id: int
) -> HttpResponse:
    table = workspaces.access_table(request.member, workspace_id, slug, edit=True)
    record, field = reading.get_record(table, record_id), request.POST.get("field", "")
    change_id = whole_number(request.POST.get("change"), 0)
    written = writing.restore_value(record, change_id, field, actor=request.member)
    messages.success(request, f"{table.field(field).label} has its earlier value again.")
    show_notices(request, written.notices)
    return go_to(request, record_url(table, record_id))


def related_list(request: MemberRequest, group: reading.Related, record_id: int) -> dict[str, Any]:
    field, table = group.field, group.table
    rows = display.rows(group.page.records, actor=request.member)
    listed = {
        "table": table,
        "count": group.page.count,
        "summaries": [summarise(row, without=field, most=3) for row in rows],
    }
    if not group.incoming:
        link_from = f"{field.id}.{record_id}"
        add_url = table_url(table, "new-record", next=request.path, link_from=link_from)
        return listed | {"name": field.label, "add_url": add_url}

    grid = next(view for view in table.views if view.type == "table")
    ambiguous = table is field.target or [f.target for f in table.links].count(field.target) > 1
    linked = {f"values.{field.slug}": record_id}
    return listed | {
        "name": f"{table.name} ({field.label})" if ambiguous else table.name,
        "add_url": table_url(table, "new-record", next=request.path, **linked),
        "all_url": table_url(table, "table", view=grid.id, **{f"filter[{field.slug}]": record_id}),
    }
