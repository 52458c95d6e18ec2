from uuid import UUID

from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response

from builder.agents.access import access_agent
from builder.agents.runtime.api import serializers as shapes
from builder.agents.runtime.testing import reports, runs
from studio.api.views import MemberAPIView


class Runs(MemberAPIView):
    @extend_schema(
        operation_id="agents_test_runs_list", responses=shapes.TestRunSummarySerializer(many=True)
    )
    def get(self, request: Request, agent_id: UUID) -> Response:
        """Test runs, newest first."""
        found = runs.runs_of(access_agent(self.actor, agent_id))
        return self.listing(found, shapes.TestRunSummarySerializer)

    @extend_schema(request=shapes.NewTestRunSerializer, responses={202: shapes.TestRunSerializer})
    def post(self, request: Request, agent_id: UUID) -> Response:
        """Play the saved tests. Tools change nothing outside."""
        agent = access_agent(self.actor, agent_id, edit=True)
        run = runs.start_run(agent, actor=self.actor, **self.read(shapes.NewTestRunSerializer))
        return Response(shapes.TestRunSerializer(run).data, status=202)


class Run(MemberAPIView):
    @extend_schema(responses=shapes.TestRunSerializer)
    def get(self, request: Request, agent_id: UUID, run_id: UUID) -> Response:
        """A run, with its results so far. It is `done` even when tests have failed."""
        run = runs.access_run(self.actor, access_agent(self.actor, agent_id), run_id)
        return Response(shapes.TestRunSerializer(run).data)


class Stop(MemberAPIView):
    @extend_schema(request=None, responses=shapes.TestRunSerializer)
    def post(self, request: Request, agent_id: UUID, run_id: UUID) -> Response:
        """Stop a run, and keep the results that it has."""
        run = runs.access_run(self.actor, access_agent(self.actor, agent_id), run_id)
        runs.stop_run(run, actor=self.actor)
        return Response(shapes.TestRunSerializer(run).data)


class Comparison(MemberAPIView):
    @extend_schema(
        parameters=[shapes.RevisionPairSerializer], responses=shapes.TestComparisonSerializer
    )
    def get(self, request: Request, agent_id: UUID) -> Response:
        """Each test's latest verdict on two revisions."""
        agent = access_agent(self.actor, agent_id)
        pair = shapes.RevisionPairSerializer(data=request.query_params)
        pair.is_valid(raise_exception=True)
        changes = reports.compare(agent, **pair.validated_data)
        return Response(shapes.TestComparisonSerializer({"tests": changes}).data)


class Coverage(MemberAPIView):
    @extend_schema(responses=shapes.TestCoverageSerializer)
    def get(self, request: Request, agent_id: UUID) -> Response:
        """The procedures that no test reaches."""
        procedures = reports.unreached(access_agent(self.actor, agent_id))
        return Response({"unreached": [procedure.key for procedure in procedures]})
