from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from builder.agents.tables.describing import on_offer
from studio.api.views import MemberAPIView


class OfferedFieldSerializer(serializers.Serializer):
    id = serializers.IntegerField()
    name = serializers.CharField()
    type = serializers.CharField()
    required = serializers.BooleanField()  # type: ignore[assignment]
    options = serializers.ListField(child=serializers.CharField())
    links_to = serializers.IntegerField(allow_null=True, help_text="A table's id.")


class OfferedTableSerializer(serializers.Serializer):
    workspace = serializers.UUIDField()
    workspace_name = serializers.CharField()
    table = serializers.IntegerField()
    name = serializers.CharField()
    personal = serializers.BooleanField(help_text="If so, no look-up in it can be public.")
    fields = OfferedFieldSerializer(many=True)  # type: ignore[assignment]


class Tables(MemberAPIView):
    @extend_schema(operation_id="agent_tables_list", responses=OfferedTableSerializer(many=True))
    def get(self, request: Request) -> Response:
        """The tables that a tool or a trigger can use, with their ids and their fields'."""
        return self.listing(on_offer(self.actor), OfferedTableSerializer)  # type: ignore[arg-type]
