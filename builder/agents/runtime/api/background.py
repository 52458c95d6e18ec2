from uuid import UUID

from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from builder.agents.access import access_agent
from builder.agents.runtime.api import serializers as shapes
from builder.agents.runtime.background import activation, runs
from builder.agents.runtime.testing.capture import save_run_as_test
from studio.api.views import MemberAPIView
from studio.errors import Invalid, NotFound, TooLarge

DELIVERY_HEADERS = ("Idempotency-Key", "Webhook-Id", "X-GitHub-Delivery")


class Runs(MemberAPIView):
    @extend_schema(
        operation_id="agents_runs_list", responses=shapes.BackgroundRunSerializer(many=True)
    )
    def get(self, request: Request, agent_id: UUID) -> Response:
        """A background agent's run log, newest first."""
        found = runs.runs_of(access_agent(self.actor, agent_id))
        return self.listing(found, shapes.BackgroundRunSerializer)

    @extend_schema(
        request=shapes.NewBackgroundRunSerializer, responses={202: shapes.BackgroundRunSerializer}
    )
    def post(self, request: Request, agent_id: UUID) -> Response:
        """Run the draft on a test input."""
        agent = access_agent(self.actor, agent_id, edit=True)
        sent = self.read(shapes.NewBackgroundRunSerializer)
        run = runs.try_input(agent, sent["input"], actor=self.actor, live=sent["live"])
        return Response(shapes.BackgroundRunSerializer(run).data, status=202)


class Run(MemberAPIView):
    @extend_schema(responses=shapes.BackgroundRunSerializer)
    def get(self, request: Request, agent_id: UUID, run_id: UUID) -> Response:
        """One run, with what each step did."""
        run = runs.access_run(self.actor, access_agent(self.actor, agent_id), run_id)
        return Response(shapes.BackgroundRunSerializer(run).data)


class RunAsTest(MemberAPIView):
    @extend_schema(request=None, responses={201: shapes.CapturedTestSerializer})
    def post(self, request: Request, agent_id: UUID, run_id: UUID) -> Response:
        """Save the run as a test."""
        run = runs.access_run(self.actor, access_agent(self.actor, agent_id), run_id)
        test = save_run_as_test(run, actor=self.actor)
        return Response(shapes.CapturedTestSerializer(test).data, status=201)


class Activation(MemberAPIView):
    @extend_schema(responses=shapes.ActivationSerializer)
    def get(self, request: Request, agent_id: UUID) -> Response:
        """For editors, since the webhook's address is a secret."""
        found = activation.activation_of(access_agent(self.actor, agent_id, edit=True))
        if found is None:
            raise NotFound("This agent is not active.")
        return Response(shapes.ActivationSerializer(found).data)

    @extend_schema(request=None, responses=shapes.ActivationSerializer)
    def post(self, request: Request, agent_id: UUID) -> Response:
        """Let the newest revision run by itself."""
        made = activation.activate(access_agent(self.actor, agent_id), actor=self.actor)
        return Response(shapes.ActivationSerializer(made).data)

    @extend_schema(responses={204: None})
    def delete(self, request: Request, agent_id: UUID) -> Response:
        """Stop it running by itself. Its webhook's address is withdrawn."""
        activation.deactivate(access_agent(self.actor, agent_id), actor=self.actor)
        return Response(status=204)


class Webhook(APIView):
    authentication_classes = ()
    permission_classes = ()

    @extend_schema(
        auth=[],
        request={"application/json": OpenApiTypes.OBJECT, "text/plain": OpenApiTypes.STR},
        responses={200: shapes.AcceptedDeliverySerializer, 202: shapes.AcceptedDeliverySerializer},
    )
    def post(self, request: Request, secret: str) -> Response:
        """Run an active agent on the body. A repeated `Idempotency-Key` gets the first run."""
        if len(request.body) > 4 * runs.MAX_INPUT:
            raise TooLarge(f"The body can have {runs.MAX_INPUT:,} characters at most.")
        try:
            text = request.body.decode("utf-8-sig")
        except UnicodeDecodeError:
            raise Invalid("The body must be text or JSON, in UTF-8.") from None
        delivery = next(filter(None, map(request.headers.get, DELIVERY_HEADERS)), "")
        run, new = activation.receive(secret, text, delivery)
        return Response({"id": run.pk, "repeated": not new}, status=202 if new else 200)
