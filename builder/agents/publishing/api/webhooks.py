from uuid import UUID

from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response

from builder.agents.access import access_agent
from builder.agents.publishing import webhooks
from builder.agents.publishing.api import serializers as shapes
from builder.agents.publishing.reach import site_of
from builder.agents.publishing.versions import publication_of
from studio.api.views import MemberAPIView


class Webhook(MemberAPIView):
    @extend_schema(responses=shapes.HandoverWebhookSerializer)
    def get(self, request: Request, agent_id: UUID) -> Response:
        """Where handovers are announced. For editors, as such an address is often a secret."""
        publication = publication_of(access_agent(self.actor, agent_id, edit=True))
        return Response({"url": publication.webhook_url, "secret": None})

    @extend_schema(
        request=shapes.HandoverWebhookSerializer, responses=shapes.HandoverWebhookSerializer
    )
    def put(self, request: Request, agent_id: UUID) -> Response:
        """Set or remove it. A new address gets a new secret, which is shown this once."""
        agent = access_agent(self.actor, agent_id, edit=True)
        sent = self.read(shapes.HandoverWebhookSerializer)
        secret = webhooks.set_webhook(agent, site=site_of(request), actor=self.actor, **sent)
        return Response({"url": sent["url"], "secret": secret or None})


class Test(MemberAPIView):
    @extend_schema(request=None, responses=shapes.WebhookOutcomeSerializer)
    def post(self, request: Request, agent_id: UUID) -> Response:
        """Send a signed test event now, and tell how it went."""
        problem = webhooks.send_test(access_agent(self.actor, agent_id), actor=self.actor)
        return Response({"delivered": not problem, "problem": problem})


class Resend(MemberAPIView):
    @extend_schema(request=None, responses={202: shapes.ResentWebhooksSerializer})
    def post(self, request: Request, agent_id: UUID) -> Response:
        """Start over with every event that could not be delivered."""
        count = webhooks.send_failed_again(access_agent(self.actor, agent_id), actor=self.actor)
        return Response({"count": count}, status=202)
