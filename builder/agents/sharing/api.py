from uuid import UUID

from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response

from builder.agents.access import access_agent
from builder.agents.sharing.actions import share_agent
from builder.agents.sharing.plans import plan_of
from builder.agents.sharing.serializers import ShareAgentSerializer, SharedAgentPreviewSerializer
from catalog.api.base import CatalogView, refusals
from catalog.api.serializers import TemplateSerializer
from catalog.models import Source


class Share(CatalogView):
    @extend_schema(
        operation_id="preview_agent_share",
        responses={200: SharedAgentPreviewSerializer, **refusals(404)},
    )
    def get(self, request: Request, agent_id: UUID) -> Response:
        """Exactly what sharing the agent's draft would hand over."""
        agent = access_agent(self.actor, agent_id)
        plan = plan_of(agent, agent.draft.config).model_dump(mode="json")
        return Response({"revision": agent.revision, "plan": plan})

    @extend_schema(
        operation_id="share_agent",
        request=ShareAgentSerializer,
        responses={201: TemplateSerializer, **refusals(400, 403, 404, 409, 413)},
    )
    def post(self, request: Request, agent_id: UUID) -> Response:
        """Make a pending template of an agent, without its references and connections."""
        agent = access_agent(self.actor, agent_id)
        sent = self.read(ShareAgentSerializer)
        return self.one(share_agent(agent, actor=self.actor, source=Source.API, **sent), 201)
