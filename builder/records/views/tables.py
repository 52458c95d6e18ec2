"""A table's page: its views, and what their scripts need to know about it."""

from contextlib import suppress
from typing import Any
from uuid import UUID

from django.http import HttpResponse, JsonResponse
from django.shortcuts import render
from django.urls import reverse
from django.views.decorators.http import require_safe
from django.views.decorators.vary import vary_on_headers

from builder.records import (
    bulk,
    filters,
    live,
    periods,
    reading,
    samples,
    saved_views,
    totals,
    workspaces,
)
from builder.records.fields.links import read_id
from builder.records.loading import schemas_of
from builder.records.querying import Query
from builder.records.schema import Field, View
from builder.records.validation.views import date_fields
from builder.records.views import calendar, cells, grid, kanban
from builder.records.views.asking import query_from
from builder.records.views.places import frame, table_url
from studio.errors import Invalid
from studio.pages import MemberRequest, member_required

DRAWN_HERE = {"kanban": kanban.board, "calendar": calendar.month}


@require_safe
@member_required
@vary_on_headers("HX-Target")
def table_page(request: MemberRequest, workspace_id: UUID, slug: str) -> HttpResponse:
    workspace = workspaces.access_workspace(request.member, workspace_id)
    version = live.state_of(workspace)["version"]  # Before the rows, so no change falls between.
    table = schemas_of([workspace])[0].table(slug)
    view, query = query_from(request.GET, table)
    results = f"records/_{view.type}.html"
    context = frame(request, workspace) | {"table": table, "view": view, "query": query}
    try:
        if view.type == "table":
            context["window"] = grid.window(query, actor=request.member)
        else:
            context |= DRAWN_HERE[view.type](request, view, query)
    except Invalid as refusal:  # The page still opens, so that the filter can be put right.
        context["problem"] = refusal.message
    if request.htmx.target == "records":
        return render(request, results, context)
    context |= {
        "results": results,
        "sample_count": samples.count_samples(workspace),
        "date_fields": date_fields(table),
        "choice_fields": [field for field in table.fields if field.type == "select"],
        "version": version,
        "data": _page_data(request, view, query) | {"window": context.get("window")},
    }
    return render(request, "records/table.html", context)


@require_safe
@member_required
def structure(request: MemberRequest, workspace_id: UUID, slug: str) -> HttpResponse:
    """Asked for when a colleague has changed a field or a view."""
    table = workspaces.access_table(request.member, workspace_id, slug)
    return JsonResponse(_structure(saved_views.access_view(table, request.GET.get("view"))))


def _page_data(request: MemberRequest, view: View, query: Query) -> dict[str, Any]:
    return _structure(view) | {
        "name": view.table.name,
        "url": table_url(view.table),
        "restoreUrl": reverse("restore-records", args=[view.table.workspace_id]),
        "query": {"where": query.where, "sort": query.sort, "search": query.search},
        "titles": _titles_in_filter(query),
        "canEdit": request.member.can_edit,
        "locale": request.member.organisation.locale.replace("_", "-"),
        "operators": filters.OPERATORS,
        "periods": periods.PERIODS,
        "mostAtOnce": bulk.MAX_RECORDS,
    }


def _structure(view: View) -> dict[str, Any]:
    table = view.table
    return {
        "view": saved_views.describe(view),
        "fields": {field.slug: _field(field) for field in table.fields},
    }


def _field(field: Field) -> dict[str, Any]:
    return {
        "slug": field.slug,
        "label": field.label,
        "type": field.kind.key,
        "family": filters.family(field),
        "icon": "link" if field.is_relation else field.type,
        "readOnly": field.read_only,
        "numeric": field.kind.numeric,
        "sortable": field.kind.sortable,
        "many": field.many or field.type == "multi_select",
        "options": [[option, cells.option_colour(option, field)] for option in field.options],
        "totals": totals.offered(field),
        "suggestionsUrl": field.target and table_url(field.target, "record-suggestions"),
    }


def _titles_in_filter(query: Query) -> dict[str, dict[int, str]]:
    titles: dict[str, dict[int, str]] = {}
    links = {link.slug: link.linked for link in query.table.links}
    for condition in filters.read_group(query.where).flattened():
        if condition.field in links:
            given = condition.value if isinstance(condition.value, list) else [condition.value]
            with suppress(Invalid):  # "Contains" holds text.
                found = reading.titles(links[condition.field], map(read_id, given))
                titles.setdefault(condition.field, {}).update(found)
    return titles
