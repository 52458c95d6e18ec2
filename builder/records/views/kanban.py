"""The kanban: a column per option, and moving a card between them."""

from dataclasses import dataclass
from typing import Any
from uuid import UUID

from django.http import HttpResponse, JsonResponse
from django.shortcuts import render
from django.template.loader import render_to_string
from django.views.decorators.http import require_POST, require_safe

from builder.records import display, reading, workspaces, writing
from builder.records.schema import Field, Table, View
from builder.records.views.places import table_url, whole_number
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
        table = self.view.table
        grid = next(view for view in table.views if view.type == "table")
        query = {f"filter[{grouping(self.view).slug}]": self.option}
        return table_url(table, "table", view=grid.id, **query)


def grouping(view: View) -> Field:
    assert view.group_by is not None
    return view.group_by


def access_kanban(table: Table, view_id: int) -> View:
    for view in table.views:
        if view.id == view_id and view.type == "kanban":
            return view
    raise NotFound("This table has no such kanban.")


def read_columns(
    view: View, positions: list[int], search: str, limit: int, *, actor: Member
) -> list[Column]:
    options = [*grouping(view).options, ""]
    pages = {
        at: reading.kanban_column(view, options[at] or None, search=search, limit=limit)
        for at in positions
    }
    records = [record for page in pages.values() for record in page.records]
    cards = {
        row.record.id: summarise(row, without=view.group_by, most=DETAILS_PER_CARD)
        for row in display.rows(records, actor=actor)
    }
    return [
        Column(view, at, options[at], page.count, [cards[record.id] for record in page.records])
        for at, page in pages.items()
    ]


def board(view: View, search: str, *, actor: Member) -> dict[str, Any]:
    positions = list(range(len(grouping(view).options) + 1))
    *columns, unset = read_columns(view, positions, search, CARDS_AT_A_TIME, actor=actor)
    # Records with no value need attention, so they come first. An empty column can wait.
    columns.insert(0 if unset.count else len(columns), unset)
    return {"columns": columns, "count": sum(column.count for column in columns)}


@require_safe
@member_required
def column(
    request: MemberRequest, workspace_id: UUID, slug: str, view_id: int, position: int
) -> HttpResponse:
    """One column again, with more of its cards."""
    view = access_kanban(workspaces.access_table(request.member, workspace_id, slug), view_id)
    if position > len(grouping(view).options):
        raise NotFound("This kanban has no such column.")
    search = request.GET.get("search", "")
    limit = min(whole_number(request.GET.get("limit"), CARDS_AT_A_TIME), MOST_CARDS)
    [found] = read_columns(view, [position], search, limit, actor=request.member)
    context = {"column": found, "search": search, "can_edit": request.member.can_edit}
    return render(request, "records/_column.html", context | {"view": view, "table": view.table})


@require_POST
@member_required
def move(request: MemberRequest, workspace_id: UUID, slug: str, view_id: int) -> HttpResponse:
    """Answers with the card as it is now, because a rule may have changed or moved it again."""
    table = workspaces.access_table(request.member, workspace_id, slug, edit=True)
    field = grouping(access_kanban(table, view_id))
    record = reading.get_record(table, request.POST.get("record", ""))
    values = {field.slug: request.POST.get("option", "")}
    written = writing.update_record(table, record.id, values, actor=request.member)

    [row] = display.rows([written.record], actor=request.member)
    card = summarise(row, without=field, most=DETAILS_PER_CARD)
    return JsonResponse(
        {
            "option": written.record.values[field.slug] or "",
            "card": render_to_string("records/_card.html", {"card": card, "can_edit": True}),
            "notices": written.notices,
        }
    )
