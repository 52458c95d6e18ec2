"""What a link's picker offers: a few matches, however large the table."""

from collections import Counter
from uuid import UUID

from django.http import HttpResponse, JsonResponse
from django.views.decorators.http import require_safe

from builder.records import display, reading, workspaces
from builder.records.views.summaries import summarise
from studio.pages import MemberRequest, member_required

SUGGESTIONS = 20


@require_safe
@member_required
def suggestions(request: MemberRequest, workspace_id: UUID, slug: str) -> HttpResponse:
    table = workspaces.access_table(request.member, workspace_id, slug)
    records = reading.search_titles(table, request.GET.get("search", ""), limit=SUGGESTIONS + 1)
    counts = Counter(record.title for record in records)
    namesakes = [record for record in records if counts[record.title] > 1]
    told_apart = {
        row.record.id: _with_details(row) for row in display.rows(namesakes, actor=request.member)
    }
    results = [
        {"id": str(record.id), "title": told_apart.get(record.id, record.title)}
        for record in records[:SUGGESTIONS]
    ]
    return JsonResponse({"results": results, "more": len(records) > SUGGESTIONS})


def _with_details(row: display.Row) -> str:
    details = [cell.text for cell in summarise(row, without=None, most=2).cells]
    return " · ".join([row.record.title, *details])
