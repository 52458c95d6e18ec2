from typing import Any
from uuid import UUID

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from builder.records import workspaces
from builder.records.answers import home
from builder.records.answers.tiles import HOWS, KINDS, Tile
from builder.records.api import answers
from builder.records.formulas.preview import preview
from builder.records.models import Workspace
from builder.records.region import Region
from studio.api.views import MemberAPIView


class TileSerializer(serializers.Serializer):
    kind = serializers.RegexField(f"^({'|'.join(KINDS)})$")
    object = serializers.CharField(help_text="A table’s slug.")
    field = serializers.CharField(default="", allow_blank=True, help_text="Empty counts records.")
    by = serializers.CharField(default="", allow_blank=True)
    how = serializers.RegexField(f"^({'|'.join(HOWS)})$", default="sum")
    view = serializers.IntegerField(default=None, allow_null=True)
    title = serializers.CharField(default="", allow_blank=True)


class TilePointSerializer(serializers.Serializer):
    label = serializers.CharField()  # type: ignore[assignment]
    value = serializers.CharField(allow_null=True)
    text = serializers.CharField()
    record_id = serializers.IntegerField(allow_null=True)
    url = serializers.CharField(help_text="The page with the rows behind it.")


class TileAnswerSerializer(TileSerializer):
    id = serializers.CharField()
    points = TilePointSerializer(many=True)
    note = serializers.CharField(allow_blank=True)
    problem = serializers.CharField(allow_blank=True)


class HomeSerializer(serializers.Serializer):
    arranged = serializers.BooleanField(help_text="False while the tiles follow the structure.")
    tiles = TileAnswerSerializer(many=True)


class TilePositionSerializer(serializers.Serializer):
    position = serializers.IntegerField(min_value=0)


class FormulaSerializer(serializers.Serializer):
    formula = serializers.CharField()


class FormulaResultSerializer(serializers.Serializer):
    id = serializers.IntegerField()
    title = serializers.CharField()
    value = serializers.JSONField(allow_null=True)
    problem = serializers.CharField(allow_blank=True)


class FormulaPreviewSerializer(serializers.Serializer):
    type = serializers.CharField()
    results = FormulaResultSerializer(many=True)


class HomeView(MemberAPIView):
    def workspace(self, *, edit: bool = False) -> Workspace:
        return workspaces.access_workspace(self.actor, self.kwargs["workspace_id"], edit=edit)

    def home(self) -> Response:
        workspace = self.workspace()
        found = home.answers(workspace, home.tiles_of(workspace), actor=self.actor)
        return Response({"arranged": home.is_arranged(workspace), "tiles": list(map(_json, found))})


class Home(HomeView):
    @extend_schema(responses=answers({200: HomeSerializer}))
    def get(self, request: Request, workspace_id: UUID) -> Response:
        """Get a workspace's home page: its tiles, with their figures."""
        return self.home()

    @extend_schema(responses=answers({200: HomeSerializer}))
    def delete(self, request: Request, workspace_id: UUID) -> Response:
        """Go back to the tiles that are chosen from the structure."""
        home.reset(self.workspace(edit=True), actor=self.actor)
        return self.home()


class Tiles(HomeView):
    @extend_schema(request=TileSerializer, responses=answers({201: TileAnswerSerializer}))
    def post(self, request: Request, workspace_id: UUID) -> Response:
        """Add a tile."""
        workspace = self.workspace(edit=True)
        tile = home.add_tile(workspace, Tile(**self.read(TileSerializer)), actor=self.actor)
        return Response(_json(home.answers(workspace, [tile], actor=self.actor)[0]), 201)


class OneTile(HomeView):
    @extend_schema(request=TilePositionSerializer, responses=answers({200: HomeSerializer}))
    def patch(self, request: Request, workspace_id: UUID, id: str) -> Response:
        """Move a tile. The first position is 0."""
        workspace = self.workspace(edit=True)
        position = self.read(TilePositionSerializer)["position"]
        home.move_tile(workspace, id, position, actor=self.actor)
        return self.home()

    @extend_schema(responses=answers({204: None}))
    def delete(self, request: Request, workspace_id: UUID, id: str) -> Response:
        """Remove a tile."""
        home.remove_tile(self.workspace(edit=True), id, actor=self.actor)
        return Response(status=204)


class FormulaPreview(MemberAPIView):
    @extend_schema(request=FormulaSerializer, responses=answers({200: FormulaPreviewSerializer}))
    def post(self, request: Request, workspace_id: UUID, slug: str) -> Response:
        """Check a formula, and try it on the table's first records. Nothing is saved."""
        table = workspaces.access_table(self.actor, workspace_id, slug)
        formula = self.read(FormulaSerializer)["formula"]
        tried = preview(table, formula, Region.of(self.actor.organisation))
        return Response(FormulaPreviewSerializer(tried).data)


def _json(answer: home.Answer) -> dict[str, Any]:
    points = [
        {
            "label": point.label,
            "value": point.figure,
            "text": point.text,
            "record_id": point.record_id,
            "url": answer.url_of(point),
        }
        for point in (answer.figures.points if answer.figures else [])
    ]
    return dict(TileSerializer(answer.tile).data) | {
        "id": answer.tile.id,
        "title": answer.title,
        "points": points,
        "note": answer.figures.note if answer.figures else "",
        "problem": answer.problem,
    }
