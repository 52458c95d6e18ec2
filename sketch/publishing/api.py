from uuid import UUID

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from catalog.api.base import refusals
from sketch.access import access_page
from sketch.publishing import actions
from studio.api.views import MemberAPIView


class PublishSerializer(serializers.Serializer):
    version = serializers.IntegerField(
        required=False, min_value=1, help_text="By default, the version that is showing."
    )


class PublicationSerializer(serializers.Serializer):
    url = serializers.URLField(allow_null=True, help_text="Null while it is not published.")
    version = serializers.IntegerField(allow_null=True, help_text="The one that visitors see.")
    published_at = serializers.DateTimeField(allow_null=True)
    draft_differs = serializers.BooleanField(help_text="Whether publishing again would change it.")


class Publication(MemberAPIView):
    @extend_schema(
        operation_id="get_publication", responses={200: PublicationSerializer, **refusals(404)}
    )
    def get(self, request: Request, design_id: UUID) -> Response:
        """Whether a page is published, and where."""
        return self.answer(actions.standing_of(access_page(self.actor, design_id)))

    @extend_schema(
        operation_id="publish_page",
        request=PublishSerializer,
        responses={200: PublicationSerializer, **refusals(400, 403, 404, 409)},
    )
    def put(self, request: Request, design_id: UUID) -> Response:
        """Publish one version. A page keeps the same address however often it is published."""
        page = access_page(self.actor, design_id)
        number = self.read(PublishSerializer).get("version")
        return self.answer(actions.publish(page, actor=self.actor, number=number))

    @extend_schema(operation_id="withdraw_page", responses={204: None, **refusals(403, 404)})
    def delete(self, request: Request, design_id: UUID) -> Response:
        """Withdraw the page and its pictures from their public address."""
        actions.withdraw(access_page(self.actor, design_id), actor=self.actor)
        return Response(status=204)

    def answer(self, standing: actions.Standing) -> Response:
        facts = {
            "url": standing.path and self.request.build_absolute_uri(standing.path),
            "version": standing.version,
            "published_at": standing.published_at,
            "draft_differs": standing.status == "behind",
        }
        return Response(PublicationSerializer(facts).data)
