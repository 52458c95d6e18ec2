from uuid import UUID

from django.http import FileResponse
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework import serializers
from rest_framework.parsers import MultiPartParser
from rest_framework.request import Request
from rest_framework.response import Response

from builder.agents.access import access_agent
from builder.agents.exporting import downloads
from builder.agents.exporting.files import AgentFile, import_agent
from builder.agents.serializers import AgentSerializer
from catalog.api.base import refusals
from studio.api.views import MemberAPIView

REVISION = [OpenApiParameter("revision", int, description="The newest, if it is left out.")]


class AgentUploadSerializer(serializers.Serializer):
    file = serializers.FileField()


class Export(MemberAPIView):
    @extend_schema(parameters=REVISION, responses={200: AgentFile, **refusals(400, 404)})
    def get(self, request: Request, agent_id: UUID) -> FileResponse:
        """A draft and the agent's tests, as one JSON file. It holds no secret."""
        agent = access_agent(self.actor, agent_id)
        return downloads.as_json(agent, request.query_params.get("revision", ""))


class PipecatExport(MemberAPIView):
    @extend_schema(
        parameters=REVISION,
        responses={(200, "application/zip"): OpenApiTypes.BINARY, **refusals(400, 404)},
    )
    def get(self, request: Request, agent_id: UUID) -> FileResponse:
        """A voice agent as a runnable Pipecat project."""
        agent = access_agent(self.actor, agent_id)
        return downloads.as_pipecat(agent, request.query_params.get("revision", ""))


class Import(MemberAPIView):
    parser_classes = [MultiPartParser]

    @extend_schema(
        request=AgentUploadSerializer, responses={201: AgentSerializer, **refusals(400, 403, 413)}
    )
    def post(self, request: Request) -> Response:
        """Make a new agent from an exported file."""
        agent = import_agent(**self.read(AgentUploadSerializer), actor=self.actor)
        return Response(AgentSerializer(agent).data, status=201)
