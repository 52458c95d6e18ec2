"""What an organisation's agents have in common: the tool library and the identity setting."""

from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response

from builder.agents import library, serializers
from builder.agents.access import access_saved_tool, library_of
from builder.agents.identity import identity_setting, set_identity
from builder.agents.serializers import IdentitySettingSerializer, SavedToolSerializer
from catalog.api.base import refusals
from studio.api.views import MemberAPIView


class Tools(MemberAPIView):
    @extend_schema(operation_id="agent_tools_list", responses=SavedToolSerializer(many=True))
    def get(self, request: Request) -> Response:
        """The organisation's saved tools, by name."""
        return self.listing(library_of(self.actor), SavedToolSerializer)

    @extend_schema(
        request=serializers.NewToolSerializer,
        responses={201: SavedToolSerializer, **refusals(400, 403, 409)},
    )
    def post(self, request: Request) -> Response:
        """Save a tool to the library."""
        saved = library.add_saved_tool(**self.read(serializers.NewToolSerializer), actor=self.actor)
        return Response(SavedToolSerializer(saved).data, status=201)


class OneTool(MemberAPIView):
    @extend_schema(responses={200: SavedToolSerializer, **refusals(404)})
    def get(self, request: Request, tool_id: int) -> Response:
        """A saved tool."""
        return Response(SavedToolSerializer(access_saved_tool(self.actor, tool_id)).data)

    @extend_schema(
        request=serializers.ToolChangeSerializer,
        responses={200: SavedToolSerializer, **refusals(400, 403, 404, 409)},
    )
    def put(self, request: Request, tool_id: int) -> Response:
        """Change a saved tool, for every agent that uses it."""
        saved = access_saved_tool(self.actor, tool_id)
        sent = self.read(serializers.ToolChangeSerializer)
        saved = library.change_saved_tool(saved, **sent, actor=self.actor)
        return Response(SavedToolSerializer(saved).data)

    @extend_schema(responses={204: None, **refusals(403, 404)})
    def delete(self, request: Request, tool_id: int) -> Response:
        """Delete a saved tool. Calls to it then fail, in every agent that uses it."""
        library.delete_saved_tool(access_saved_tool(self.actor, tool_id), actor=self.actor)
        return Response(status=204)


class OwnIdentity(MemberAPIView):
    @extend_schema(responses=IdentitySettingSerializer)
    def get(self, request: Request) -> Response:
        """How the organisation's customers prove who they are."""
        return Response(IdentitySettingSerializer({"identity": identity_setting()}).data)

    @extend_schema(
        request=IdentitySettingSerializer,
        responses={200: IdentitySettingSerializer, **refusals(400, 403)},
    )
    def put(self, request: Request) -> Response:
        """Set it for all that is designed or installed from now on. For owners."""
        set_identity(**self.read(IdentitySettingSerializer), actor=self.actor)
        return self.get(request)
