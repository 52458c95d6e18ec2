"""Adding, changing and deleting a table's saved views."""

from typing import Any

from pydantic import BaseModel

from builder.records import saved_views
from builder.records.schema import Table
from builder.records.views.asking import sent, table_action
from builder.records.views.places import table_url
from studio.pages import MemberRequest


class SentView(BaseModel):
    type: str = ""
    name: str = ""
    group_by: str | None = None
    where: dict[str, Any] | None = None
    sort: str = ""
    columns: list[dict[str, Any]] = []


@table_action
def create(request: MemberRequest, table: Table) -> dict[str, Any]:
    asked = sent(request, SentView).model_dump(exclude_unset=True)
    view = saved_views.create_view(table, asked, actor=request.member)
    return {"url": table_url(table, view=view.id)}


@table_action
def update(request: MemberRequest, table: Table, view_id: int) -> dict[str, Any]:
    asked = sent(request, SentView).model_dump(exclude_unset=True)
    view = saved_views.access_view(table, str(view_id))
    return saved_views.describe(saved_views.update_view(view, asked, actor=request.member))


@table_action
def delete(request: MemberRequest, table: Table, view_id: int) -> dict[str, Any]:
    saved_views.delete_view(saved_views.access_view(table, str(view_id)), actor=request.member)
    return {"url": table_url(table)}
