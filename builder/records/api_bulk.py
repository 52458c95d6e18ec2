"""API routes for many records at once, and for questions about them all."""

from typing import Any
from uuid import UUID

from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from builder.records import bulk, storage, totals, workspaces
from builder.records.api import QUERY_PARAMETERS, TableView, answers, bracketed
from builder.records.loading import schema_of
from builder.records.querying import Query
from builder.records.schema import Table
from builder.records.searching import search_workspace
from builder.records.serializers import (
    EXPECTED_HELP,
    VALUES_HELP,
    FilterField,
    RecordSerializer,
    notices_field,
)
from studio.api.views import MemberAPIView
from studio.errors import Invalid


class RecordEditSerializer(serializers.Serializer):
    id = serializers.IntegerField(default=None, help_text="Leave it out for a new record.")
    values = serializers.DictField(help_text=VALUES_HELP)
    expected = serializers.DictField(default=dict, help_text=EXPECTED_HELP)


class RecordEditsSerializer(serializers.Serializer):
    records = RecordEditSerializer(many=True)


class SavedRecordsSerializer(serializers.Serializer):
    records = RecordSerializer(many=True)
    notices = notices_field()


class RecordSelectionSerializer(serializers.Serializer):
    ids = serializers.ListField(child=serializers.IntegerField(), required=False)
    where = FilterField(required=False, help_text="In place of `ids`: all that match.")


class SelectionValuesSerializer(RecordSelectionSerializer):
    values = serializers.DictField(help_text=VALUES_HELP)


class ChangedCountSerializer(serializers.Serializer):
    count = serializers.IntegerField()
    notices = notices_field()


class DeletionSerializer(serializers.Serializer):
    count = serializers.IntegerField()
    deletion = serializers.UUIDField(help_text="Restores them all.")


class ColumnTotalsSerializer(serializers.Serializer):
    totals = serializers.DictField(help_text="By slug.")


class TableMatchesSerializer(serializers.Serializer):
    object = serializers.CharField(help_text="The table’s slug.")
    count = serializers.IntegerField()
    records = RecordSerializer(many=True)


class WorkspaceMatchesSerializer(serializers.Serializer):
    objects = TableMatchesSerializer(many=True)


@extend_schema(tags=["records"])
class Batch(TableView):
    @extend_schema(
        operation_id="records_batch",
        request=RecordEditsSerializer,
        responses=answers({200: SavedRecordsSerializer}),
    )
    def post(self, request: Request, **route: Any) -> Response:
        """Create and change up to 10,000 records, all or nothing. Rules run for each."""
        table = self.table(edit=True)
        edits = [bulk.Edit(**each) for each in self.read(RecordEditsSerializer)["records"]]
        saved = bulk.save_rows(table, edits, actor=self.actor)
        records = RecordSerializer(storage.by_id(self.table(), saved.ids), many=True).data
        return Response({"records": records, "notices": saved.notices})


@extend_schema(tags=["records"])
class UpdateMany(TableView):
    @extend_schema(
        operation_id="records_update_many",
        request=SelectionValuesSerializer,
        responses=answers({200: ChangedCountSerializer}),
    )
    def post(self, request: Request, **route: Any) -> Response:
        """Give up to 10,000 records the same values, all or nothing. Rules run for each."""
        table, sent = self.table(edit=True), self.read(SelectionValuesSerializer)
        saved = bulk.update_many(table, _selection(table, sent), sent["values"], actor=self.actor)
        return Response({"count": len(saved.ids), "notices": saved.notices})


@extend_schema(tags=["records"])
class DeleteMany(TableView):
    @extend_schema(
        operation_id="records_delete_many",
        request=RecordSelectionSerializer,
        responses=answers({200: DeletionSerializer}),
    )
    def post(self, request: Request, **route: Any) -> Response:
        """Move up to 10,000 records to the trash."""
        table, sent = self.table(edit=True), self.read(RecordSelectionSerializer)
        deletion = bulk.delete_many(table, _selection(table, sent), actor=self.actor)
        return Response({"count": deletion.count, "deletion": str(deletion.id)})


def _selection(table: Table, sent: dict[str, Any]) -> bulk.Selection:
    if ("ids" in sent) == ("where" in sent):
        raise Invalid("Send either “ids” or “where”.")
    if "where" in sent and "conditions" not in sent["where"]:
        raise Invalid("“where” needs “conditions”. An empty list means every record.")
    return sent["ids"] if "ids" in sent else Query(table, sent["where"])


@extend_schema(tags=["records"])
class Totals(TableView):
    @extend_schema(
        operation_id="records_totals",
        parameters=[
            OpenApiParameter(
                "total",
                dict,
                style="deepObject",
                explode=True,
                description="`total[SLUG]=` sum, average, min, max, filled or empty.",
            ),
            *QUERY_PARAMETERS,
        ],
        responses=answers({200: ColumnTotalsSerializer}),
    )
    def get(self, request: Request, **route: Any) -> Response:
        """Total some fields over all the records that match."""
        query = self.query()
        asked = {query.table.field(slug): how for slug, how in bracketed(request, "total").items()}
        found = totals.totals(query, asked)
        return Response({"totals": {f.slug: totals.to_json(f, asked[f], found[f]) for f in found}})


@extend_schema(tags=["records"])
class Search(MemberAPIView):
    @extend_schema(
        operation_id="records_search",
        parameters=[OpenApiParameter("search", required=True)],
        responses=answers({200: WorkspaceMatchesSerializer}),
    )
    def get(self, request: Request, workspace_id: UUID) -> Response:
        """Search every table. Each that has matches gives its count and its first five."""
        schema = schema_of(workspaces.access_workspace(self.actor, workspace_id))
        found = search_workspace(schema, request.query_params.get("search", ""))
        objects = [
            {"object": table.slug, "count": page.count, "records": page.records}
            for table, page in found.items()
        ]
        return Response(WorkspaceMatchesSerializer({"objects": objects}).data)
