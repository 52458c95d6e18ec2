"""The API's routes for a page design, beyond those that every design has."""

from uuid import UUID

from django.http import HttpResponse
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema
from rest_framework.parsers import MultiPartParser
from rest_framework.renderers import BaseRenderer
from rest_framework.request import Request
from rest_framework.response import Response

from sketch import editing, history, serializers
from sketch.access import access_page, access_version
from sketch.html import page_html
from studio.conversations.api import DesignView
from studio.conversations.serializers import DesignSerializer

changes_the_page = extend_schema(request=None, responses=DesignSerializer)


class PageFile(DesignView):
    @extend_schema(responses={(200, "text/html"): OpenApiTypes.STR})
    def get(self, request: Request, design_id: UUID) -> HttpResponse:
        """The page alone, as one file."""
        html = page_html(access_page(self.actor, design_id), absolute=request.build_absolute_uri)
        return HttpResponse(html, headers={"Cache-Control": "private, no-store"})

    def perform_content_negotiation(
        self, request: Request, force: bool = False
    ) -> tuple[BaseRenderer, str]:
        """A client may ask for HTML alone; a refusal is JSON all the same."""
        return super().perform_content_negotiation(request, force=True)


class Versions(DesignView):
    @extend_schema(
        operation_id="designs_versions_list", responses=serializers.VersionSerializer(many=True)
    )
    def get(self, request: Request, design_id: UUID) -> Response:
        """Every version of the page, the newest first."""
        versions = access_page(self.actor, design_id).versions.defer("content")
        return self.listing(versions, serializers.VersionSerializer)


class OneVersion(DesignView):
    @extend_schema(responses=serializers.WholeVersionSerializer)
    def get(self, request: Request, design_id: UUID, number: int) -> Response:
        """A version, with its words and its look."""
        version = access_version(access_page(self.actor, design_id), number)
        return Response(serializers.WholeVersionSerializer(version).data)


class Restore(DesignView):
    @changes_the_page
    def post(self, request: Request, design_id: UUID, number: int) -> Response:
        """Show an earlier version again, as a new one. 409 during a turn."""
        history.restore(access_page(self.actor, design_id), number, actor=self.actor)
        return self.show(design_id)


class Undo(DesignView):
    @changes_the_page
    def post(self, request: Request, design_id: UUID) -> Response:
        """Undo the last change to the page. 409 during a turn, or with nothing to undo."""
        history.undo(access_page(self.actor, design_id), actor=self.actor)
        return self.show(design_id)


class Redo(DesignView):
    @changes_the_page
    def post(self, request: Request, design_id: UUID) -> Response:
        """Redo what was last undone. 409 during a turn, or with nothing to redo."""
        history.redo(access_page(self.actor, design_id), actor=self.actor)
        return self.show(design_id)


class Edits(DesignView):
    @extend_schema(request=serializers.TextEditSerializer, responses=DesignSerializer)
    def post(self, request: Request, design_id: UUID) -> Response:
        """Edit one text by hand. Later phrases change it only if they plainly mean it."""
        page = access_page(self.actor, design_id)
        editing.edit_text(page, **self.read(serializers.TextEditSerializer), actor=self.actor)
        return self.show(design_id)


class Pictures(DesignView):
    parser_classes = [MultiPartParser]

    @extend_schema(request=serializers.NewPictureSerializer, responses=DesignSerializer)
    def post(self, request: Request, design_id: UUID) -> Response:
        """Put a PNG, JPEG or WebP picture on the page."""
        page = access_page(self.actor, design_id)
        editing.add_picture(page, **self.read(serializers.NewPictureSerializer), actor=self.actor)
        return self.show(design_id)


class OnePicture(DesignView):
    @extend_schema(responses={200: DesignSerializer})
    def delete(self, request: Request, design_id: UUID, item_id: str) -> Response:
        """Take a picture off the page. Earlier versions keep it."""
        editing.remove_picture(access_page(self.actor, design_id), item_id, actor=self.actor)
        return self.show(design_id)
