"""What a table's page is asked: a saved view, and whatever the address changes about it."""

from collections.abc import Callable
from dataclasses import replace
from functools import wraps
from typing import Any, TypeVar

from django.core.exceptions import RequestDataTooBig
from django.http import HttpResponse, JsonResponse, QueryDict
from django.views.decorators.http import require_POST
from pydantic import BaseModel, ValidationError

from builder.records import filters, saved_views, workspaces
from builder.records.querying import Query
from builder.records.schema import Field, Table, View
from studio.api.errors import body
from studio.errors import Invalid, Refusal, TooLarge
from studio.pages import MemberRequest, member_required

M = TypeVar("M", bound=BaseModel)


def query_from(params: QueryDict, table: Table) -> tuple[View, Query]:
    view = saved_views.access_view(table, params.get("view"))
    query = replace(saved_views.query_of(view), search=params.get("search", ""))
    if "sort" in params:
        query = replace(query, sort=params.get("sort", ""))
    equal = [
        _equal(f, params.get(key, ""))
        for f in table.fields
        if (key := f"filter[{f.slug}]") in params
    ]
    if equal:
        query = replace(query, where={"match": "all", "conditions": equal})
    elif "where" in params:
        query = replace(query, where=filters.from_text(params.get("where", "")))
    return view, query


def _equal(field: Field, value: str) -> dict[str, Any]:
    if not value:
        return {"field": field.slug, "operator": "empty", "value": ""}
    if filters.family(field) in ("link", "multi_select"):
        return {"field": field.slug, "operator": "any_of", "value": [value]}
    return {"field": field.slug, "operator": "is", "value": value}


def table_action(action: Callable[..., dict[str, Any]]) -> Callable[..., Any]:
    """A change that a script sends, for editors. A refusal is JSON too, with its details."""

    @require_POST
    @member_required
    @wraps(action)
    def view(request: MemberRequest, workspace_id: str, slug: str, **route: Any) -> HttpResponse:
        try:
            table = workspaces.access_table(request.member, workspace_id, slug, edit=True)
            return JsonResponse(action(request, table, **route))
        except Refusal as refusal:
            return JsonResponse(body(refusal), status=refusal.status)

    return view


def sent(request: MemberRequest, shape: type[M]) -> M:
    try:
        return shape.model_validate_json(request.body)
    except RequestDataTooBig:
        raise TooLarge("That is too much to save at once. Paste it in parts.") from None
    except ValidationError as error:
        raise Invalid(f"That could not be read: {error.errors()[0]['msg']}.") from None
