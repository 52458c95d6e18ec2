from uuid import UUID

from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response

from catalog.api.base import CatalogView, refusals
from catalog.api.serializers import TemplateSerializer
from catalog.models import Source
from sketch.access import access_page
from sketch.sharing.actions import share_page
from sketch.sharing.plans import plan_of
from sketch.sharing.serializers import SharedPagePreviewSerializer, SharePageSerializer


class Share(CatalogView):
    @extend_schema(
        operation_id="preview_page_share",
        responses={200: SharedPagePreviewSerializer, **refusals(404)},
    )
    def get(self, request: Request, design_id: UUID) -> Response:
        """Exactly what sharing the page's current version would hand over."""
        version = access_page(self.actor, design_id).current
        plan = plan_of(version).model_dump(mode="json")
        return Response({"version": version.number, "plan": plan})

    @extend_schema(
        operation_id="share_page",
        request=SharePageSerializer,
        responses={201: TemplateSerializer, **refusals(400, 403, 404, 409, 413)},
    )
    def post(self, request: Request, design_id: UUID) -> Response:
        """Make a pending template of a page, without its pictures and contact details."""
        page = access_page(self.actor, design_id)
        sent = self.read(SharePageSerializer)
        return self.one(share_page(page, actor=self.actor, source=Source.API, **sent), 201)
