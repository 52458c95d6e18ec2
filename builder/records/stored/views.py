from typing import Any

from builder.records.models import StoredView
from builder.records.plan import PlanView
from builder.records.schema import Field, Table, View
from builder.records.schema.views import with_fields


def view_from(row: Any, tables: dict[int, Table], fields: dict[int, Field]) -> View:
    table, group_by = tables[row.table_id], fields.get(row.group_by_id)
    return View(row.pk, table, row.type, row.name, group_by, with_fields(row.settings, fields.get))


def view_row(view: View) -> StoredView:
    return StoredView(
        table_id=view.table.id,
        type=view.type,
        name=view.name,
        group_by_id=view.group_by.id if view.group_by else None,
        settings=with_fields(view.settings, lambda field: field.id),
    )


def plan_view(view: View) -> PlanView:
    return PlanView(
        key=f"view_{view.id}",
        type=view.type,
        name=view.name,
        group_by=view.group_by.name if view.group_by else None,
        **with_fields(view.settings, lambda field: field.name),
    )
