"""A table's saved views: grids, kanbans and calendars, each with its filter, sort and columns."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from django.db import transaction
from django.db.models import Max
from pydantic import ValidationError

from builder.records import filters, limits, saving, totals
from builder.records.changes import holding
from builder.records.forms import in_page_order
from builder.records.loading import schemas_of
from builder.records.models import StoredView, Workspace
from builder.records.plan import PlanView
from builder.records.querying import Query
from builder.records.schema import Field, Table, View
from builder.records.schema.views import with_fields
from builder.records.signals import announce_structure
from builder.records.stored.views import view_row
from builder.records.validation.draft import Draft
from builder.records.validation.views import new_view
from builder.records.workspaces import lock_workspace
from studio.accounts.models import Member
from studio.errors import Conflict, Invalid, NotFound
from studio.text import quoted

WIDTHS = range(60, 1_201)


def access_view(table: Table, view_id: int | str | None) -> View:
    """With no id, the first."""
    for view in table.views:
        if not view_id or str(view.id) == str(view_id):
            return view
    raise NotFound("This table has no such view.")


def describe(view: View) -> dict[str, Any]:
    """As the API and the pages have it, with fields by slug."""
    settings = with_fields(view.settings, lambda field: field.slug)
    sorts = settings.get("sorts", [])
    return {
        "id": view.id,
        "type": view.type,
        "name": view.name,
        "group_by": view.group_by.slug if view.group_by else None,
        "where": settings.get("where"),
        "sort": ",".join("-" * sort["descending"] + sort["field"] for sort in sorts),
        "columns": [column | {"field": field.slug} for field, column in columns_of(view).items()],
    }


def query_of(view: View) -> Query:
    described = describe(view)
    return Query(view.table, described["where"], sort=described["sort"])


def columns_of(view: View) -> dict[Field, dict[str, Any]]:
    """Every field, in the view's order. The title is first, and new fields are last."""
    table = view.table
    saved = {column["field"]: column for column in view.settings.get("columns", [])}
    columns = {}
    for field in dict.fromkeys([table.title, *saved, *in_page_order(table)]):
        usual = "sum" if field.kind.key == "currency" else None
        column = saved.get(field, {"width": None, "hidden": field.messaging, "total": usual})
        columns[field] = {
            "width": column["width"],
            "hidden": column["hidden"] and field is not table.title,
            "total": column["total"] if column["total"] in totals.offered(field) else None,
        }
    return columns


def shown_fields(view: View) -> list[Field]:
    return [field for field, column in columns_of(view).items() if not column["hidden"]]


@transaction.atomic
def create_view(table: Table, sent: Mapping[str, Any], *, actor: Member) -> View:
    """`sent` is shaped as `describe` gives it, so that sending one back makes a copy."""
    workspace, table = _locked(table, actor)
    if len(table.views) >= limits.MAX_VIEWS:
        raise Invalid(f"A table can have at most {limits.MAX_VIEWS} views.")
    row = view_row(_drafted(table, {"type": "table", **sent}, sent))
    last = StoredView.objects.filter(table_id=table.id).aggregate(last=Max("position"))["last"]
    row.position = (last or 0) + 1
    row.save()
    return _reloaded(workspace, table, row.pk)


@transaction.atomic
def update_view(view: View, sent: Mapping[str, Any], *, actor: Member) -> View:
    """Change what is sent. A view keeps its type."""
    workspace, table = _locked(view.table, actor)
    view = access_view(table, view.id)
    if sent.get("type", view.type) != view.type:
        raise Invalid("A view’s type cannot be changed. Add a new view instead.")
    row = view_row(replace(_drafted(table, describe(view) | dict(sent), sent), id=view.id))
    stored = StoredView.objects.filter(pk=view.id)
    stored.update(name=row.name, group_by_id=row.group_by_id, settings=row.settings)
    return _reloaded(workspace, table, view.id)


@transaction.atomic
def delete_view(view: View, *, actor: Member) -> None:
    workspace, table = _locked(view.table, actor)
    view = access_view(table, view.id)
    if [other for other in table.views if other.type == "table"] == [view]:
        raise Conflict(f"{quoted(view.name)} is the only table view, so it has to stay.")
    holding.check_view(view)
    StoredView.objects.filter(pk=view.id).delete()
    _publish(workspace)


def _drafted(table: Table, described: Mapping[str, Any], sent: Mapping[str, Any]) -> View:
    query = Query(table, described.get("where"), sort=described.get("sort") or "")
    if "where" in sent:  # An older filter that no longer fits must not stop a rename.
        query.tests()
    where = filters.read_group(query.where)
    parts = {
        "where": where.model_dump() if where.conditions else None,
        "sorts": [{"field": k.field.slug, "descending": k.descending} for k in query.order()],
        "columns": described.get("columns") or [],
    }
    group_by = described.get("group_by")
    try:
        spec = PlanView(
            type=described["type"],
            name=described.get("name") or "",
            group_by=table.field(group_by).name if group_by else None,
            **with_fields(parts, lambda slug: table.field(slug).name),
        )
    except ValidationError as error:
        place = ".".join(map(str, error.errors()[0]["loc"]))
        raise Invalid(f"{quoted(place)}: {error.errors()[0]['msg']}.") from None
    view = new_view(Draft(), spec, table)
    for column in view.settings.get("columns", []):
        _check_column(**column)
    return view


def _check_column(field: Field, width: int | None, hidden: bool, total: str | None) -> None:
    if width is not None and width not in WIDTHS:
        raise Invalid(f"A column is from {WIDTHS[0]} to {WIDTHS[-1]:,} pixels wide, not {width}.")
    if total:
        totals.check(field, total)


def _locked(table: Table, actor: Member) -> tuple[Workspace, Table]:
    workspace = lock_workspace(actor, table.workspace_id)
    return workspace, schemas_of([workspace])[0].table(table.slug)


def _publish(workspace: Workspace) -> None:
    saving.new_version(workspace)
    announce_structure(workspace.pk)


def _reloaded(workspace: Workspace, table: Table, view_id: int) -> View:
    _publish(workspace)
    return access_view(schemas_of([workspace])[0].table(table.slug), view_id)
