"""An agent's saved tests."""

from uuid import UUID

from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response

from builder.agents import saved_tests, serializers
from builder.agents.access import access_agent, access_test
from builder.agents.design.fixing import propose_fix
from builder.agents.serializers import SavedTestSerializer
from catalog.api.base import refusals
from studio.api.views import MemberAPIView


class Tests(MemberAPIView):
    @extend_schema(
        operation_id="agent_tests_list",
        responses={200: SavedTestSerializer(many=True), **refusals(404)},
    )
    def get(self, request: Request, agent_id: UUID) -> Response:
        """The saved tests, the oldest first."""
        return self.listing(access_agent(self.actor, agent_id).tests.all(), SavedTestSerializer)

    @extend_schema(
        request=serializers.NewTestSerializer,
        responses={201: SavedTestSerializer, **refusals(400, 403, 404)},
    )
    def post(self, request: Request, agent_id: UUID) -> Response:
        """Add a test. A key that is taken gains a number."""
        agent = access_agent(self.actor, agent_id, edit=True)
        sent = self.read(serializers.NewTestSerializer)
        test = saved_tests.add_test(agent, **sent, actor=self.actor)
        return Response(SavedTestSerializer(test).data, status=201)


class OneTest(MemberAPIView):
    @extend_schema(responses={200: SavedTestSerializer, **refusals(404)})
    def get(self, request: Request, agent_id: UUID, test_id: int) -> Response:
        """A saved test."""
        test = access_test(access_agent(self.actor, agent_id), test_id)
        return Response(SavedTestSerializer(test).data)

    @extend_schema(
        request=serializers.TestChangeSerializer,
        responses={200: SavedTestSerializer, **refusals(400, 403, 404, 409)},
    )
    def put(self, request: Request, agent_id: UUID, test_id: int) -> Response:
        """Change a test. From then on, no build overwrites it."""
        test = access_test(access_agent(self.actor, agent_id, edit=True), test_id)
        sent = self.read(serializers.TestChangeSerializer)
        test = saved_tests.change_test(test, **sent, actor=self.actor)
        return Response(SavedTestSerializer(test).data)

    @extend_schema(responses={204: None, **refusals(403, 404)})
    def delete(self, request: Request, agent_id: UUID, test_id: int) -> Response:
        """Delete a test."""
        test = access_test(access_agent(self.actor, agent_id), test_id)
        saved_tests.delete_test(test, actor=self.actor)
        return Response(status=204)


class Fix(MemberAPIView):
    @extend_schema(
        request=serializers.FixSerializer,
        responses={202: serializers.FixStartedSerializer, **refusals(400, 403, 404, 409)},
    )
    def post(self, request: Request, agent_id: UUID, test_id: int) -> Response:
        """Take a failed test back to the design, whose next turn proposes a change."""
        test = access_test(access_agent(self.actor, agent_id, edit=True), test_id)
        design = propose_fix(test, **self.read(serializers.FixSerializer), actor=self.actor)
        return Response({"design_id": design.pk}, status=202)
