"""API routes for a record's history, the trash, and erasing."""

from typing import Any
from uuid import UUID

from django.db.models import QuerySet
from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from builder.records import erasing, history, reading, restoring, trash, workspaces, writing
from builder.records.api import TableView, answers
from builder.records.api_bulk import ChangedCountSerializer
from builder.records.limits import MAX_ID
from builder.records.loading import schema_of
from builder.records.models import Change, TrashedRecord, Workspace
from builder.records.schema import Table
from builder.records.serializers import WrittenRecordSerializer
from studio.api.views import MemberAPIView
from studio.errors import Invalid

RECORD_ID = OpenApiParameter("record_id", int, "path")


class RecordChangeSerializer(serializers.Serializer):
    id = serializers.IntegerField()
    event = serializers.CharField(help_text="One of: created, updated, deleted, restored.")
    at = serializers.DateTimeField()
    by = serializers.CharField()
    before = serializers.DictField(help_text="The values that changed, by slug.")
    after = serializers.DictField()


class EarlierValueSerializer(serializers.Serializer):
    field = serializers.CharField(help_text="Its slug.")


class TrashedRecordSerializer(serializers.Serializer):
    id = serializers.IntegerField(help_text="Of this item in the trash.")
    object = serializers.CharField()
    record_id = serializers.IntegerField()
    title = serializers.CharField()
    values = serializers.DictField()
    deletion = serializers.UUIDField()
    deleted_at = serializers.DateTimeField()


class TrashSelectionSerializer(serializers.Serializer):
    ids = serializers.ListField(
        child=serializers.IntegerField(min_value=1, max_value=MAX_ID),
        max_length=500,
        required=False,
        help_text="Of items in the trash.",
    )
    deletion = serializers.UUIDField(required=False, help_text="In place of `ids`.")


def by_slug(table: Table, stored: dict[str, Any]) -> dict[str, Any]:
    return {field.slug: stored[str(field.id)] for field in table.fields if str(field.id) in stored}


@extend_schema(tags=["history"], parameters=[RECORD_ID])
class History(TableView):
    @extend_schema(
        operation_id="history_list", responses=answers({200: RecordChangeSerializer(many=True)})
    )
    def get(self, request: Request, record_id: str, **route: Any) -> Response:
        """List a record's changes, newest first."""
        table = self.table()
        changes = history.changes_to(reading.get_record(table, record_id))
        page = [_change(table, change) for change in self.paginate_queryset(changes) or []]
        return self.get_paginated_response(RecordChangeSerializer(page, many=True).data)


def _change(table: Table, change: Change) -> dict[str, Any]:
    values = {"before": by_slug(table, change.before), "after": by_slug(table, change.after)}
    return {
        "id": change.pk,
        "event": change.event,
        "at": change.at,
        "by": history.who(change),
    } | values


@extend_schema(tags=["history"], parameters=[RECORD_ID])
class RestoreValue(TableView):
    @extend_schema(
        operation_id="history_restore",
        request=EarlierValueSerializer,
        responses=answers({200: WrittenRecordSerializer}),
    )
    def post(self, request: Request, record_id: str, change_id: int, **route: Any) -> Response:
        """Give a field the value that it had before this change."""
        record = reading.get_record(self.table(edit=True), record_id)
        slug = self.read(EarlierValueSerializer)["field"]
        return self.written(writing.restore_value(record, change_id, slug, actor=self.actor), 200)


@extend_schema(tags=["history"], parameters=[RECORD_ID])
class Erase(TableView):
    @extend_schema(operation_id="records_erase", request=None, responses=answers({204: None}))
    def post(self, request: Request, record_id: str, **route: Any) -> Response:
        """Erase a record for good, with its history, its files and its traces elsewhere."""
        erasing.erase(self.table(edit=True), record_id, actor=self.actor)
        return Response(status=204)


@extend_schema(tags=["history"])
class Trash(MemberAPIView):
    @extend_schema(
        operation_id="trashed_records_list",
        responses=answers({200: TrashedRecordSerializer(many=True)}),
    )
    def get(self, request: Request, workspace_id: UUID) -> Response:
        """List the deleted records, newest first."""
        workspace = workspaces.access_workspace(self.actor, workspace_id)
        items = self.paginate_queryset(trash.in_trash(workspace)) or []
        tables = {table.id: table for table in schema_of(workspace).tables}
        page = [
            vars(item) | {"object": table.slug, "values": by_slug(table, item.values)}
            for item in items
            if (table := tables.get(item.table_id))
        ]
        return self.get_paginated_response(TrashedRecordSerializer(page, many=True).data)

    @extend_schema(operation_id="trashed_records_empty", responses=answers({204: None}))
    def delete(self, request: Request, workspace_id: UUID) -> Response:
        """Delete every record in the trash for good, with its history and files."""
        workspace = workspaces.access_workspace(self.actor, workspace_id)
        erasing.purge(workspace, trash.in_trash(workspace), actor=self.actor)
        return Response(status=204)


class TrashAction(MemberAPIView):
    def chosen(self) -> tuple[Workspace, QuerySet[TrashedRecord]]:
        workspace = workspaces.access_workspace(self.actor, self.kwargs["workspace_id"], edit=True)
        sent, found = self.read(TrashSelectionSerializer), trash.in_trash(workspace)
        if len(sent) != 1:
            raise Invalid("Send either “ids” or “deletion”.")
        return workspace, found.filter(pk__in=sent["ids"]) if "ids" in sent else found.filter(
            **sent
        )


@extend_schema(tags=["history"])
class Restore(TrashAction):
    @extend_schema(
        operation_id="trashed_records_restore",
        request=TrashSelectionSerializer,
        responses=answers({200: ChangedCountSerializer}),
    )
    def post(self, request: Request, workspace_id: UUID) -> Response:
        """Bring records back, under their old ids and with their links."""
        restored = restoring.restore(*self.chosen(), actor=self.actor)
        return Response({"count": len(restored.records), "notices": restored.notices})


@extend_schema(tags=["history"])
class Purge(TrashAction):
    @extend_schema(
        operation_id="trashed_records_purge",
        request=TrashSelectionSerializer,
        responses=answers({204: None}),
    )
    def post(self, request: Request, workspace_id: UUID) -> Response:
        """Delete these for good, with their history and files."""
        erasing.purge(*self.chosen(), actor=self.actor)
        return Response(status=204)
