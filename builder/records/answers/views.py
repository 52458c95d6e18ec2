"""Arranging a workspace's home page. The page itself is `views.overview.workspace_page`."""

from uuid import UUID

from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_http_methods, require_POST

from builder.records import workspaces
from builder.records.answers import home
from builder.records.answers.pickers import Pickers
from builder.records.answers.tiles import KINDS, Tile, amounts, groupings
from builder.records.loading import schemas_of
from builder.records.schema import Schema, Table
from builder.records.views.places import frame, whole_number
from studio.errors import Conflict, Invalid
from studio.pages import MemberRequest, go_to, member_required


@require_http_methods(["GET", "HEAD", "POST"])
@member_required
def add_tile(request: MemberRequest, workspace_id: UUID) -> HttpResponse:
    workspace = workspaces.access_workspace(request.member, workspace_id, edit=True)
    form, problem = Pickers(request.POST.dict()), ""
    tile = _picked(form, schemas_of([workspace])[0])
    if request.POST and "redraw" not in request.POST and not form.is_unseen:
        try:
            home.add_tile(workspace, tile, actor=request.member)
            return go_to(request, "workspace", workspace_id)
        except (Invalid, Conflict) as refusal:
            problem = refusal.message
    [answer] = home.answers(workspace, [tile], actor=request.member)
    context = frame(request, workspace) | {"picks": form.controls, "answer": answer}
    context["problem"] = problem
    return render(request, "answers/new_tile.html", context, status=422 if problem else 200)


@require_POST
@member_required
def change_tile(request: MemberRequest, workspace_id: UUID, id: str) -> HttpResponse:
    workspace = workspaces.access_workspace(request.member, workspace_id, edit=True)
    if "remove" in request.POST:
        home.remove_tile(workspace, id, actor=request.member)
    else:
        position = whole_number(request.POST.get("position"), 0)
        home.move_tile(workspace, id, position, actor=request.member)
    # A plain redirect, which htmx follows, so that the button that was pressed keeps the focus.
    return redirect(reverse("workspace", args=[workspace_id], query={"arrange": 1}))


@require_POST
@member_required
def reset(request: MemberRequest, workspace_id: UUID) -> HttpResponse:
    workspace = workspaces.access_workspace(request.member, workspace_id, edit=True)
    home.reset(workspace, actor=request.member)
    return go_to(request, "workspace", workspace_id)


def _picked(form: Pickers, schema: Schema) -> Tile:
    table = form.pick_table("object", "Table", schema.tables)
    kind = form.pick("kind", "Show", [each for each in KINDS.items() if _suits(table, each[0])])
    amount, how = None, "sum"
    if offered := amounts(table, kind):
        none = "" if kind == "top" else "Number of records"
        amount = form.pick_field("field", "Of", offered, none=none)
    if amount and kind != "top":
        how = form.pick("how", "As", [("sum", "Total"), ("average", "Average")])
    by = form.pick_field("by", "By", groupings(table, kind))
    views = [
        (str(view.id), f"Those in {view.name}")
        for view in table.views
        if view.settings.get("where")
    ]
    view = form.pick("view", "Which records", [("", "All"), *views]) if views else ""
    title = form.ask("title", "Title", "Optional")
    slugs = (field.slug if field else "" for field in (amount, by))
    return Tile(kind, table.slug, next(slugs), next(slugs), how, int(view) if view else None, title)


def _suits(table: Table, kind: str) -> bool:
    return kind == "number" or bool((amounts if kind == "top" else groupings)(table, kind))
