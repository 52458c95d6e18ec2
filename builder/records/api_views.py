"""API routes for a table's saved views."""

from typing import Any

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from builder.records import saved_views
from builder.records.api import TableView, answers
from builder.records.schema import View
from builder.records.serializers import FilterField, ViewColumnSerializer


class SavedViewSerializer(serializers.Serializer):
    id = serializers.IntegerField(read_only=True)
    type = serializers.CharField(required=False, help_text="One of: table, kanban, calendar.")
    name = serializers.CharField(required=False)
    group_by = serializers.CharField(
        required=False, allow_null=True, help_text="A kanban’s choice field, or a calendar’s date."
    )
    where = FilterField(required=False, allow_null=True)
    sort = serializers.CharField(required=False, allow_blank=True)
    columns = ViewColumnSerializer(many=True, required=False)


@extend_schema(tags=["views"])
class Views(TableView):
    @extend_schema(
        operation_id="views_list", responses=answers({200: SavedViewSerializer(many=True)})
    )
    def get(self, request: Request, **route: Any) -> Response:
        """List a table's views. Fields go by slug."""
        views: Any = [saved_views.describe(view) for view in self.table().views]
        return self.get_paginated_response(self.paginate_queryset(views))

    @extend_schema(
        operation_id="views_create",
        request=SavedViewSerializer,
        responses=answers({201: SavedViewSerializer}),
    )
    def post(self, request: Request, **route: Any) -> Response:
        """Add a view. To duplicate one, send it as it was read."""
        table = self.table(edit=True)
        view = saved_views.create_view(table, self.read(SavedViewSerializer), actor=self.actor)
        return Response(saved_views.describe(view), 201)


@extend_schema(tags=["views"])
class OneView(TableView):
    def view(self, *, edit: bool = False) -> View:
        return saved_views.access_view(self.table(edit=edit), str(self.kwargs["view_id"]))

    @extend_schema(operation_id="views_retrieve", responses=answers({200: SavedViewSerializer}))
    def get(self, request: Request, **route: Any) -> Response:
        """Get a view. Its records are at `records?view=ID`."""
        return Response(saved_views.describe(self.view()))

    @extend_schema(
        operation_id="views_update",
        request=SavedViewSerializer,
        responses=answers({200: SavedViewSerializer}),
    )
    def patch(self, request: Request, **route: Any) -> Response:
        """Change what is sent."""
        view, sent = self.view(edit=True), self.read(SavedViewSerializer)
        return Response(saved_views.describe(saved_views.update_view(view, sent, actor=self.actor)))

    @extend_schema(operation_id="views_destroy", responses=answers({204: None}))
    def delete(self, request: Request, **route: Any) -> Response:
        """Delete a view. A table's last table view has to stay."""
        saved_views.delete_view(self.view(edit=True), actor=self.actor)
        return Response(status=204)
