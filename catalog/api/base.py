from collections.abc import Sequence
from typing import Any

from django.db.models import QuerySet, prefetch_related_objects
from drf_spectacular.utils import OpenApiResponse
from rest_framework import serializers
from rest_framework.response import Response

from catalog.api.serializers import TemplateSerializer
from catalog.models import Template
from studio.api.errors import ErrorSerializer
from studio.api.views import MemberAPIView

REFUSALS = {
    400: "Invalid.",
    403: "The role is too low.",
    404: "Missing, or not visible to you.",
    409: "It conflicts with what has already happened.",
    413: "Too large.",
}


def refusals(*statuses: int) -> dict[int, OpenApiResponse]:
    return {status: OpenApiResponse(ErrorSerializer, REFUSALS[status]) for status in statuses}


class CatalogView(MemberAPIView):
    def query(self, serializer: type[serializers.Serializer]) -> dict[str, Any]:
        sent = serializer(data=self.request.query_params.dict())
        sent.is_valid(raise_exception=True)
        return sent.validated_data

    def one(self, template: Template, status: int = 200) -> Response:
        return Response(TemplateSerializer(template, context={"actor": self.actor}).data, status)

    def many(
        self,
        templates: QuerySet[Template] | Sequence[Template],
        serializer: type[TemplateSerializer] = TemplateSerializer,
        **context: Any,
    ) -> Response:
        page = self.paginate_queryset(templates) or []
        prefetch_related_objects(list(page), "sharer", "organisation")
        context["actor"] = self.actor
        return self.get_paginated_response(serializer(page, many=True, context=context).data)
