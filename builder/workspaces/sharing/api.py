from uuid import UUID

from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response

from builder.records.workspaces import access_workspace
from builder.workspaces.sharing import serializers
from builder.workspaces.sharing.actions import Listing, fingerprint, share_workspace, shared_plan
from builder.workspaces.sharing.outlook import outlook
from builder.workspaces.sharing.reading import access_workspace_template
from catalog.api.base import CatalogView, refusals
from catalog.api.serializers import TemplateSerializer
from catalog.models import Source


class Share(CatalogView):
    @extend_schema(
        operation_id="preview_share",
        parameters=[serializers.SharePreviewQuerySerializer],
        responses={200: serializers.SharePreviewSerializer, **refusals(400, 403, 404)},
    )
    def get(self, request: Request, workspace_id: UUID) -> Response:
        """Exactly what sharing the workspace would hand over now."""
        workspace = access_workspace(self.actor, workspace_id, edit=True)
        listing = Listing(**self.query(serializers.SharePreviewQuerySerializer))
        plan = shared_plan(workspace, listing)
        return Response({"plan": plan.model_dump(mode="json"), "fingerprint": fingerprint(plan)})

    @extend_schema(
        operation_id="share_workspace",
        request=serializers.ShareSerializer,
        responses={201: TemplateSerializer, **refusals(400, 403, 404, 409, 413)},
    )
    def post(self, request: Request, workspace_id: UUID) -> Response:
        """Make a pending template of the workspace as it is now. No real record is in it."""
        workspace = access_workspace(self.actor, workspace_id, edit=True)
        sent = self.read(serializers.ShareSerializer)
        shown = sent.pop("fingerprint", None)
        template = share_workspace(
            workspace, actor=self.actor, source=Source.API, listing=Listing(**sent), shown=shown
        )
        return self.one(template, 201)


class Clashes(CatalogView):
    @extend_schema(
        operation_id="list_template_clashes",
        parameters=[serializers.ClashQuerySerializer],
        responses={200: serializers.ClashesSerializer, **refusals(400, 404)},
    )
    def get(self, request: Request, slug: str) -> Response:
        """What installing a workspace template into a workspace would run into."""
        template = access_workspace_template(self.actor, slug)
        workspace_id = self.query(serializers.ClashQuerySerializer)["workspace_id"]
        found = outlook(template, access_workspace(self.actor, workspace_id))
        return Response(serializers.ClashesSerializer(found).data)
