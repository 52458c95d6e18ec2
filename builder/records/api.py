import re
from typing import Any
from uuid import UUID

from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.utils.urls import remove_query_param, replace_query_param

from builder.records import build, filters, reading, samples, saved_views, workspaces, writing
from builder.records.loading import schemas_of
from builder.records.querying import Query
from builder.records.schema import Table
from builder.records.serializers import (
    NewWorkspaceSerializer,
    RecordEditValuesSerializer,
    RecordSerializer,
    RecordValuesSerializer,
    SampleCountSerializer,
    WorkspaceNameSerializer,
    WorkspaceSerializer,
    WrittenRecordSerializer,
)
from builder.records.validation import parse_plan
from studio.api.errors import ErrorSerializer
from studio.api.pagination import Pagination
from studio.api.views import MemberAPIView
from studio.errors import Invalid
from studio.text import quoted

QUERY_PARAMETERS = [
    OpenApiParameter(
        "filter",
        OpenApiTypes.OBJECT,
        style="deepObject",
        explode=True,
        description="`filter[SLUG]=VALUE` keeps records with that value; no value means empty.",
    ),
    OpenApiParameter("where", description="A filter with operators, as JSON, like a view’s."),
    OpenApiParameter("search", description="Words that must all be in the record."),
    OpenApiParameter("view", int, description="A saved view, whose filter must match too."),
]
LIST_PARAMETERS = [
    *QUERY_PARAMETERS,
    OpenApiParameter("sort", description="Slugs, with commas between. `-SLUG` is descending."),
    OpenApiParameter("cursor", description="From `next`. It takes the place of `offset`."),
]


def answers(by_status: dict[int, Any]) -> dict[int | str, Any]:
    return {**by_status, "4XX": ErrorSerializer}  # type: ignore[dict-item]


class Workspaces(MemberAPIView):
    @extend_schema(
        operation_id="workspaces_list", responses=answers({200: WorkspaceSerializer(many=True)})
    )
    def get(self, request: Request) -> Response:
        """List the organisation's workspaces, oldest first."""
        page = self.paginate_queryset(workspaces.list_workspaces(self.actor)) or []
        context = {"schemas": {schema.workspace_id: schema for schema in schemas_of(page)}}
        return self.get_paginated_response(
            WorkspaceSerializer(page, many=True, context=context).data
        )

    @extend_schema(
        request=NewWorkspaceSerializer,
        responses=answers({200: WorkspaceSerializer, 201: WorkspaceSerializer}),
    )
    def post(self, request: Request) -> Response:
        """Build a plan as given. A repeat with the same creation key gives the same workspace."""
        self.actor.require_editor()
        sent = self.read(NewWorkspaceSerializer)
        plan, key = parse_plan(sent["plan"]), sent["creation_key"]
        built = build.build_workspace(plan, actor=self.actor, creation_key=key)
        return Response(WorkspaceSerializer(built.workspace).data, 201 if built.created else 200)


class OneWorkspace(MemberAPIView):
    @extend_schema(responses=answers({200: WorkspaceSerializer}))
    def get(self, request: Request, workspace_id: UUID) -> Response:
        """Get a workspace's structure."""
        workspace = workspaces.access_workspace(self.actor, workspace_id)
        return Response(WorkspaceSerializer(workspace).data)

    @extend_schema(request=WorkspaceNameSerializer, responses=answers({200: WorkspaceSerializer}))
    def patch(self, request: Request, workspace_id: UUID) -> Response:
        """Rename a workspace."""
        workspace = workspaces.access_workspace(self.actor, workspace_id, edit=True)
        name = self.read(WorkspaceNameSerializer)["template_name"]
        workspaces.rename_workspace(workspace, name, actor=self.actor)
        return Response(WorkspaceSerializer(workspace).data)

    @extend_schema(responses=answers({204: None}))
    def delete(self, request: Request, workspace_id: UUID) -> Response:
        """Delete a workspace and its records for good."""
        workspace = workspaces.access_workspace(self.actor, workspace_id)
        workspaces.delete_workspace(workspace, actor=self.actor)
        return Response(status=204)


class Samples(MemberAPIView):
    @extend_schema(responses=answers({200: SampleCountSerializer}))
    def get(self, request: Request, workspace_id: UUID) -> Response:
        """Count the sample rows that have never been edited."""
        workspace = workspaces.access_workspace(self.actor, workspace_id)
        return Response({"count": samples.count_samples(workspace)})

    @extend_schema(responses=answers({200: SampleCountSerializer}))
    def delete(self, request: Request, workspace_id: UUID) -> Response:
        """Remove the sample rows that have never been edited, and say how many there were."""
        workspace = workspaces.access_workspace(self.actor, workspace_id)
        return Response({"count": samples.remove_samples(workspace, actor=self.actor)})


class TableView(MemberAPIView):
    def table(self, *, edit: bool = False) -> Table:
        where = self.kwargs["workspace_id"], self.kwargs["slug"]
        return workspaces.access_table(self.actor, *where, edit=edit)

    def query(self) -> Query:
        table, params = self.table(), self.request.query_params
        view = params.get("view") and saved_views.access_view(table, params["view"])
        saved = saved_views.query_of(view) if view else Query(table)
        return Query(
            table,
            filters.from_text(params.get("where", "")),
            bracketed(self.request, "filter"),
            sort=params.get("sort", saved.sort),
            search=params.get("search", ""),
            also=saved.groups,
        )

    def written(self, written: writing.Written, status: int) -> Response:
        return Response(
            {**RecordSerializer(written.record).data, "notices": written.notices}, status
        )


@extend_schema(tags=["records"])
class Records(TableView):
    @extend_schema(
        operation_id="records_list",
        parameters=LIST_PARAMETERS,
        responses=answers({200: RecordSerializer(many=True)}),
    )
    def get(self, request: Request, **route: Any) -> Response:
        """List a table's records, oldest first unless sorted."""
        query, pager = self.query(), Pagination()
        pager.request, cursor = request, request.query_params.get("cursor", "")
        pager.limit, pager.offset = pager.get_limit(request), pager.get_offset(request)
        offset = 0 if cursor else pager.offset
        page = reading.find(query, limit=pager.limit, offset=offset, after=cursor)
        pager.count, previous = page.count, pager.get_previous_link()
        # The offset comes along with the cursor only so that `previous` can be worked out.
        onward = replace_query_param(
            request.build_absolute_uri(), "offset", pager.offset + pager.limit
        )
        return Response(
            {
                "count": page.count,
                "next": replace_query_param(onward, "cursor", page.next) if page.next else None,
                "previous": previous and remove_query_param(previous, "cursor"),
                "results": RecordSerializer(page.records, many=True).data,
            }
        )

    @extend_schema(
        operation_id="records_create",
        request=RecordValuesSerializer,
        responses=answers({201: WrittenRecordSerializer}),
    )
    def post(self, request: Request, **route: Any) -> Response:
        """Create a record. Rules have run when the answer comes."""
        table, sent = self.table(edit=True), self.read(RecordValuesSerializer)
        return self.written(writing.create_record(table, sent["values"], actor=self.actor), 201)


@extend_schema(tags=["records"], parameters=[OpenApiParameter("record_id", int, "path")])
class OneRecord(TableView):
    @extend_schema(operation_id="records_retrieve", responses=answers({200: RecordSerializer}))
    def get(self, request: Request, record_id: str, **route: Any) -> Response:
        """Get a record."""
        return Response(RecordSerializer(reading.get_record(self.table(), record_id)).data)

    @extend_schema(
        operation_id="records_update",
        request=RecordEditValuesSerializer,
        responses=answers({200: WrittenRecordSerializer}),
    )
    def patch(self, request: Request, record_id: str, **route: Any) -> Response:
        """Change the values that are sent. Rules have run when the answer comes."""
        table, sent = self.table(edit=True), self.read(RecordEditValuesSerializer)
        written = writing.update_record(table, record_id, actor=self.actor, **sent)
        return self.written(written, 200)

    @extend_schema(operation_id="records_destroy", responses=answers({204: None}))
    def delete(self, request: Request, record_id: str, **route: Any) -> Response:
        """Move a record to the trash. Links to it are cleared until it is restored."""
        writing.delete_record(self.table(edit=True), record_id, actor=self.actor)
        return Response(status=204)


def bracketed(request: Request, word: str) -> dict[str, str]:
    """Each `word[SLUG]=VALUE`. Ignoring a misspelt filter would answer with every record."""
    found = {}
    for name, values in request.query_params.lists():
        named = re.fullmatch(rf"{word}\[(.*)\]", name, re.DOTALL)
        if not named and name.startswith(word):
            raise Invalid(f"{quoted(name)} is not a {word}. Write {word}[SLUG]=VALUE.")
        if named and len(values) > 1:
            raise Invalid(f"{quoted(name)} is given more than once.")
        if named:
            found[named[1]] = values[0]
    return found
