"""Where things are, and what the pages of one workspace have in common."""

import json
from typing import Any

from django.contrib import messages
from django.urls import reverse
from django.utils.http import url_has_allowed_host_and_scheme

from builder.records import menu, workspaces
from builder.records.models import Workspace
from builder.records.querying import Query
from builder.records.schema import Table
from studio.pages import MemberRequest


def table_url(table: Table, name: str = "table", **query: Any) -> str:
    return reverse(name, args=[table.workspace_id, table.slug], query=query)


def grid_url(query: Query, *conditions: dict[str, Any]) -> str:
    """The grid with the records that match this query and these conditions."""
    table, where = query.table, query.where or {}
    own = where.get("conditions", [])
    if where.get("match") == "any":
        own = [{"match": "any", "conditions": own}]
    grid = next(view for view in table.views if view.type == "table")
    group = json.dumps({"conditions": [*own, *conditions]}, separators=(",", ":"))
    return table_url(table, view=grid.id, where=group, search=query.search)


def record_url(table: Table, record_id: object, name: str = "record") -> str:
    return reverse(name, args=[table.workspace_id, table.slug, record_id])


def return_url(request: MemberRequest) -> str | None:
    """The page of ours that the person came from, if the link or form named one."""
    url = request.POST.get("next") or request.GET.get("next", "")
    is_ours = url.startswith("/") and url_has_allowed_host_and_scheme(url, allowed_hosts=None)
    return url if is_ours and url.isprintable() else None


def frame(request: MemberRequest, workspace: Workspace) -> dict[str, Any]:
    """What records/workspace_base.html needs."""
    return {
        "workspace": workspace,
        "can_edit": request.member.can_edit,
        "can_delete": workspaces.can_delete(workspace, request.member),
        "menu_actions": menu.actions(),
    }


def show_notices(request: MemberRequest, notices: list[str]) -> None:
    for notice in notices:
        messages.warning(request, notice)


def whole_number(text: str | None, default: int) -> int:
    """A count from an address, which anyone may have mistyped."""
    return int(text) if text and text.isdecimal() and len(text) < 10 else default
