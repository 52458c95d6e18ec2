"""The kanban: a column per option, and moving a card between them."""

from dataclasses import dataclass, replace
from typing import Any
from uuid import UUID

from django.http import HttpResponse, JsonResponse
from django.shortcuts import render
from django.template.loader import render_to_string
from django.views.decorators.http import require_POST, require_safe

from builder.records import display, reading, workspaces, writing
from builder.records.querying import Query
from builder.records.schema import Field, Table, View
from builder.records.views.asking import query_from
from builder.records.views.places import grid_url, table_url, whole_number
from builder.records.views.summaries import Summary, summarise
from studio.accounts.models import Member
from studio.errors import NotFound
from studio.pages import MemberRequest, member_required

CARDS_AT_A_TIME = 25
MOST_CARDS = 500
DETAILS_PER_CARD = 3


@dataclass(frozen=True)
class Column:
    view: View
    query: Query
    position: int  # Among the options. The column for no value comes after them all.
    option: str  # Empty for no value.
    count: int
    cards: list[Summary]

    @property
    def name(self) -> str:
        return self.option or "No value"

    @property
    def has_more(self) -> bool:
        return self.count > len(self.cards)

    @property
    def next_limit(self) -> int | None:
        return len(self.cards) + CARDS_AT_A_TIME if len(self.cards) < MOST_CARDS else None

    @property
    def add_url(self) -> str:
        table = self.view.table
        query = {f"values.{grouping(self.view).slug}": self.option}
        return table_url(table, "new-record", next=table_url(table, view=self.view.id), **query)

    @property
    def grid_url(self) -> str:
        test = {"operator": "is", "value": self.option} if self.option else {"operator": "empty"}
        return grid_url(self.query, {"field": grouping(self.view).slug, **test})


def grouping(view: View) -> Field:
    assert view.group_by is not None
    return view.group_by


def access_kanban(table: Table, view_id: int) -> View:
    for view in table.views:
        if view.id == view_id and view.type == "kanban":
            return view
    raise NotFound("This table has no such kanban.")


def read_columns(
    view: View, positions: list[int], query: Query, limit: int, *, actor: Member
) -> list[Column]:
    slug, options = grouping(view).slug, [*grouping(view).options, ""]
    pages = {
        at: reading.find(replace(query, filters={slug: options[at]}), limit=limit)
        for at in positions
    }
    records = [record for page in pages.values() for record in page.records]
    cards = {
        row.record.id: summarise(row, without=view.group_by, most=DETAILS_PER_CARD)
        for row in display.rows(records, actor=actor)
    }
    return [
        Column(
            view, query, at, options[at], page.count, [cards[record.id] for record in page.records]
        )
        for at, page in pages.items()
    ]


def board(request: MemberRequest, view: View, query: Query) -> dict[str, Any]:
    positions = list(range(len(grouping(view).options) + 1))
    *columns, unset = read_columns(view, positions, query, _limit(request), actor=request.member)
    # Records with no value need attention, so they come first. An empty column can wait.
    columns.insert(0 if unset.count else len(columns), unset)
    return {"columns": columns, "count": sum(column.count for column in columns)}


def _limit(request: MemberRequest) -> int:
    return min(whole_number(request.GET.get("limit"), CARDS_AT_A_TIME), MOST_CARDS)


@require_safe
@member_required
def column(
    request: MemberRequest, workspace_id: UUID, slug: str, view_id: int, position: int
) -> HttpResponse:
    """One column again, with more of its cards."""
    view = access_kanban(workspaces.access_table(request.member, workspace_id, slug), view_id)
    if position > len(grouping(view).options):
        raise NotFound("This kanban has no such column.")
    params = request.GET.copy()
    params["view"] = str(view.id)
    _, query = query_from(params, view.table)
    [found] = read_columns(view, [position], query, _limit(request), actor=request.member)
    context = {"column": found, "can_edit": request.member.can_edit}
    return render(request, "records/_column.html", context | {"view": view, "table": view.table})


@require_POST
@member_required
def move(request: MemberRequest, workspace_id: UUID, slug: str, view_id: int) -> HttpResponse:
    """Answers with the card as it is now, because a rule may have changed or moved it again."""
    table = workspaces.access_table(request.member, workspace_id, slug, edit=True)
    field = grouping(access_kanban(table, view_id))
    record = reading.get_record(table, request.POST.get("record", ""))
    values = {field.slug: request.POST.get("option", "")}
    expected = {field.slug: request.POST["from"]} if "from" in request.POST else None
    actor = request.member
    written = writing.update_record(table, record.id, values, actor=actor, expected=expected)

    [row] = display.rows([written.record], actor=request.member)
    card = summarise(row, without=field, most=DETAILS_PER_CARD)
    return JsonResponse(
        {
            "option": written.record.values[field.slug] or "",
            "card": render_to_string("records/_card.html", {"card": card, "can_edit": True}),
            "notices": written.notices,
        }
    )
