"""A table's page: its view tabs, and the paged grid."""

import math
from typing import Any
from uuid import UUID

from django.http import HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe
from django.views.decorators.vary import vary_on_headers

from builder.records import display, reading, samples, workspaces
from builder.records.forms import in_page_order
from builder.records.loading import schema_of
from builder.records.schema import Field, Table, View
from builder.records.views import kanban
from builder.records.views.places import frame, whole_number
from studio.errors import NotFound
from studio.pages import MemberRequest, member_required

PAGE_SIZE = 50


@require_safe
@member_required
@vary_on_headers("HX-Target")
def table_page(request: MemberRequest, workspace_id: UUID, slug: str) -> HttpResponse:
    workspace = workspaces.access_workspace(request.member, workspace_id)
    table = schema_of(workspace).table(slug)
    view = chosen_view(table, request.GET.get("view"))
    search = request.GET.get("search", "")

    context = frame(request, workspace) | {"table": table, "view": view, "search": search}
    if view.type == "kanban":
        results = "records/_board.html"
        context |= kanban.board(view, search, actor=request.member)
    else:
        results = "records/_grid.html"
        context |= grid(request, table, search)
    if request.htmx.target == "records":
        return render(request, results, context)
    context |= {"results": results, "sample_count": samples.count_samples(workspace)}
    return render(request, "records/table.html", context)


def chosen_view(table: Table, view_id: str | None) -> View:
    for view in table.views:
        if not view_id or str(view.id) == view_id:
            return view
    raise NotFound("This table has no such view.")


def grid(request: MemberRequest, table: Table, search: str) -> dict[str, Any]:
    sort = request.GET.get("sort", "")
    filters = {
        field.slug: request.GET[key]
        for field in table.fields
        if (key := f"filter[{field.slug}]") in request.GET
    }

    def read(number: int) -> reading.Page:
        offset = (number - 1) * PAGE_SIZE
        return reading.list_records(
            table, filters=filters, sort=sort, search=search, limit=PAGE_SIZE, offset=offset
        )

    number = max(whole_number(request.GET.get("page"), 1), 1)
    page = read(number)
    last = max(math.ceil(page.count / PAGE_SIZE), 1)
    if number > last:
        number, page = last, read(last)

    fields = [field for field in in_page_order(table) if not field.messaging]
    return {
        "sort": sort,
        "filters": [describe_filter(table.field(slug), value) for slug, value in filters.items()],
        "headings": [heading(field, sort) for field in fields],
        "rows": [
            (row.record, [row.cell(field.slug) for field in fields[1:]])
            for row in display.rows(page.records, actor=request.member)
        ],
        "count": page.count,
        "first": (number - 1) * PAGE_SIZE + 1,
        "last": (number - 1) * PAGE_SIZE + len(page.records),
        "previous_page": number - 1,
        "next_page": number + 1 if number < last else None,
    }


def heading(field: Field, sort: str) -> dict[str, Any]:
    """Each press of a heading goes on: ascending, descending, unsorted."""
    steps = {field.slug: ("ascending", f"-{field.slug}"), f"-{field.slug}": ("descending", None)}
    order, next_sort = steps.get(sort, (None, field.slug))
    return {"field": field, "order": order, "next_sort": next_sort}


def describe_filter(field: Field, value: str) -> dict[str, Any]:
    text = value or "No value"
    if field.target and value.isdecimal():
        text = reading.titles(field.target, [int(value)]).get(int(value), value)
    return {"field": field, "value": value, "text": text}
