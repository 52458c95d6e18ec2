from uuid import UUID

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from builder.agents.mcp import tokens
from catalog.api.base import refusals
from studio.api.views import MemberAPIView


class AssistantSerializer(serializers.Serializer):
    url = serializers.URLField(help_text="The Streamable HTTP endpoint.")
    token = serializers.CharField(help_text="For this design alone. It is shown only now.")


class Assistant(MemberAPIView):
    @extend_schema(request=None, responses={201: AssistantSerializer, **refusals(403, 404, 409)})
    def post(self, request: Request, design_id: UUID) -> Response:
        """Make an MCP client the engine of an agent's design. An earlier token stops working."""
        token = tokens.connect(tokens.access_agent_design(self.actor, design_id), actor=self.actor)
        return Response({"url": request.build_absolute_uri(tokens.PATH), "token": token}, 201)

    @extend_schema(responses={204: None, **refusals(403, 404)})
    def delete(self, request: Request, design_id: UUID) -> Response:
        """Revoke the token, and go back to Sayso's own designer."""
        tokens.disconnect(tokens.access_agent_design(self.actor, design_id), actor=self.actor)
        return Response(status=204)
