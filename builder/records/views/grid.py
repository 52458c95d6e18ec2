"""What the grid reads: rows, ready to draw, and totals."""

from collections.abc import Sequence
from typing import Any
from uuid import UUID

from django.http import HttpResponse, JsonResponse
from django.views.decorators.http import require_safe

from builder.records import display, reading, storage, totals, typed, workspaces
from builder.records.display import Cell
from builder.records.querying import Query
from builder.records.region import Region
from builder.records.storage import Record
from builder.records.views import cells
from builder.records.views.asking import query_from
from builder.records.views.places import whole_number
from studio.accounts.models import Member
from studio.pages import MemberRequest, member_required

ROWS_AT_A_TIME = 100
MOST_ROWS = 500


def drawn(records: Sequence[Record], *, actor: Member) -> list[dict[str, Any]]:
    region = Region.of(actor.organisation)
    return [
        {
            "id": row.record.id,
            "title": row.record.title,
            "cells": {c.field.slug: _cell(c, region) for c in row.cells if c.value is not None},
        }
        for row in display.rows(records, actor=actor)
    ]


def _cell(cell: Cell, region: Region) -> dict[str, Any]:
    """`text` is for editing and copying. `value` is left out where it is the same."""
    text, value = typed.text_of(cell, region), cell.field.to_json(cell.value)
    shown = {"html": cells.draw(cell, brief=True), "text": text}
    links = {"links": cell.links} if cell.links else {}
    return shown | links | ({} if value == text else {"value": value})


def window(query: Query, *, actor: Member, limit: int = 0, after: str = "") -> dict[str, Any]:
    page = reading.find(query, limit=min(limit or ROWS_AT_A_TIME, MOST_ROWS), after=after)
    return {"rows": drawn(page.records, actor=actor), "count": page.count, "next": page.next}


@require_safe
@member_required
def rows(request: MemberRequest, workspace_id: UUID, slug: str) -> HttpResponse:
    """`keep` names records that are wanted even if they no longer match."""
    actor, params = request.member, request.GET
    table = workspaces.access_table(actor, workspace_id, slug)
    _, query = query_from(params, table)
    limit = whole_number(params.get("limit"), 0)
    keep = [whole_number(id, 0) for id in params.get("keep", "").split(",")[:MOST_ROWS] if id]
    kept = drawn(storage.by_id(table, keep), actor=actor) if keep else []
    found = window(query, actor=actor, limit=limit, after=params.get("after", ""))
    return JsonResponse(found | {"kept": kept})


@require_safe
@member_required
def column_totals(request: MemberRequest, workspace_id: UUID, slug: str) -> HttpResponse:
    """Apart from the rows, as adding up a large table takes longer than a page of it."""
    table = workspaces.access_table(request.member, workspace_id, slug)
    _, query = query_from(request.GET, table)
    asked = {f: total for f in table.fields if (total := request.GET.get(f"total[{f.slug}]"))}
    region = Region.of(request.member.organisation)
    found = totals.totals(query, asked)
    return JsonResponse({f.slug: totals.display(f, asked[f], found[f], region) for f in found})
