import re
from typing import Any
from uuid import UUID

from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework.request import Request
from rest_framework.response import Response

from builder.records import build, reading, samples, workspaces, writing
from builder.records.loading import schemas_of
from builder.records.schema import Table
from builder.records.serializers import (
    NewWorkspaceSerializer,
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

FILTER = re.compile(r"filter\[(.*)\]", re.DOTALL)
LIST_PARAMETERS = [
    OpenApiParameter(
        "filter",
        OpenApiTypes.OBJECT,
        style="deepObject",
        explode=True,
        description="`filter[SLUG]=VALUE` keeps records with that value; no value means empty.",
    ),
    OpenApiParameter("sort", description="Slugs, with commas between. `-SLUG` is descending."),
    OpenApiParameter("search", description="Words that must all be in the record."),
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

    def sent_values(self) -> dict[str, Any]:
        return self.read(RecordValuesSerializer)["values"]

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
        table, pager = self.table(), Pagination()
        pager.request = request
        pager.limit, pager.offset = pager.get_limit(request), pager.get_offset(request)
        page = reading.list_records(
            table,
            filters=_filters(request),
            sort=request.query_params.get("sort", ""),
            search=request.query_params.get("search", ""),
            limit=pager.limit,
            offset=pager.offset,
        )
        pager.count = page.count
        return pager.get_paginated_response(RecordSerializer(page.records, many=True).data)

    @extend_schema(
        operation_id="records_create",
        request=RecordValuesSerializer,
        responses=answers({201: WrittenRecordSerializer}),
    )
    def post(self, request: Request, **route: Any) -> Response:
        """Create a record. Rules have run when the answer comes."""
        table = self.table(edit=True)
        return self.written(writing.create_record(table, self.sent_values(), actor=self.actor), 201)


@extend_schema(tags=["records"], parameters=[OpenApiParameter("record_id", int, "path")])
class OneRecord(TableView):
    @extend_schema(operation_id="records_retrieve", responses=answers({200: RecordSerializer}))
    def get(self, request: Request, record_id: str, **route: Any) -> Response:
        """Get a record."""
        return Response(RecordSerializer(reading.get_record(self.table(), record_id)).data)

    @extend_schema(
        operation_id="records_update",
        request=RecordValuesSerializer,
        responses=answers({200: WrittenRecordSerializer}),
    )
    def patch(self, request: Request, record_id: str, **route: Any) -> Response:
        """Change the values that are sent. Rules have run when the answer comes."""
        table = self.table(edit=True)
        written = writing.update_record(table, record_id, self.sent_values(), actor=self.actor)
        return self.written(written, 200)

    @extend_schema(operation_id="records_destroy", responses=answers({204: None}))
    def delete(self, request: Request, record_id: str, **route: Any) -> Response:
        """Delete a record. Links to it are cleared."""
        writing.delete_record(self.table(edit=True), record_id, actor=self.actor)
        return Response(status=204)


def _filters(request: Request) -> dict[str, str]:
    """A misspelt filter is refused: ignoring it would answer with every record."""
    filters = {}
    for name, values in request.query_params.lists():
        named = FILTER.fullmatch(name)
        if not named and name.startswith("filter"):
            raise Invalid(f"{quoted(name)} is not a filter. Write filter[SLUG]=VALUE.")
        if named and len(values) > 1:
            raise Invalid(f"{quoted(name)} is given more than once.")
        if named:
            filters[named[1]] = values[0]
    return filters
