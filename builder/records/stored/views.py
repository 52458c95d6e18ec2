from typing import Any

from builder.records.models import StoredView
from builder.records.plan import PlanView
from builder.records.schema import Field, Table, View


def view_from(row: Any, tables: dict[int, Table], fields: dict[int, Field]) -> View:
    return View(row.pk, tables[row.table_id], row.type, row.name, fields.get(row.group_by_id))


def view_row(view: View) -> StoredView:
    group_by_id = view.group_by.id if view.group_by else None
    return StoredView(
        table_id=view.table.id, type=view.type, name=view.name, group_by_id=group_by_id
    )


def plan_view(view: View) -> PlanView:
    group_by = view.group_by.name if view.group_by else None
    return PlanView(key=f"view_{view.id}", type=view.type, name=view.name, group_by=group_by)
