from typing import Any, cast

from django.db.models import QuerySet
from rest_framework import serializers
from rest_framework.generics import GenericAPIView
from rest_framework.response import Response

from studio.accounts.models import Member


class MemberAPIView(GenericAPIView):
    """A route that acts for the member whose token came with the request."""

    @property
    def actor(self) -> Member:
        return cast(Member, self.request.auth)

    def read(self, serializer: type[serializers.Serializer]) -> dict[str, Any]:
        """The request's body, validated."""
        sent = serializer(data=self.request.data)
        sent.is_valid(raise_exception=True)
        return sent.validated_data

    def listing(self, items: QuerySet[Any], serializer: type[serializers.Serializer]) -> Response:
        page = self.paginate_queryset(items)
        return self.get_paginated_response(serializer(page, many=True).data)
