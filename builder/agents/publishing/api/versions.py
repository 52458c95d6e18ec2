from typing import Any
from uuid import UUID

from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response

from builder.agents.access import access_agent
from builder.agents.publishing import reach, versions
from builder.agents.publishing.api import serializers as shapes
from builder.agents.publishing.models import PUBLIC_TYPES
from catalog.api.base import refusals
from studio.api.views import MemberAPIView


class PublicationView(MemberAPIView):
    def standing(self, agent_id: UUID) -> Response:
        agent = access_agent(self.actor, agent_id)
        publication, site = versions.publication_of(agent), reach.site_to_share(self.request)
        is_public = agent.published and agent.type in PUBLIC_TYPES
        now: dict[str, Any] = {
            "version": agent.published.number if agent.published else None,
            "addresses": reach.addresses_of(publication, site) if is_public else None,
            **shapes.AgentReachSerializer(publication).data,
        }
        return Response(shapes.AgentPublicationSerializer(now).data)


class Standing(PublicationView):
    @extend_schema(responses=shapes.AgentPublicationSerializer)
    def get(self, request: Request, agent_id: UUID) -> Response:
        """Which version is live, and where."""
        return self.standing(agent_id)

    @extend_schema(request=shapes.AgentReachSerializer, responses=shapes.AgentPublicationSerializer)
    def patch(self, request: Request, agent_id: UUID) -> Response:
        """Change the allowed sites or the rate limits."""
        agent = access_agent(self.actor, agent_id, edit=True)
        reach.set_reach(agent, actor=self.actor, **self.read(shapes.AgentReachSerializer))
        return self.standing(agent_id)

    @extend_schema(responses={204: None})
    def delete(self, request: Request, agent_id: UUID) -> Response:
        """Withdraw the agent. Its versions and transcripts stay."""
        versions.withdraw(access_agent(self.actor, agent_id), actor=self.actor)
        return Response(status=204)


class Preview(MemberAPIView):
    @extend_schema(responses={200: shapes.PublishingPreviewSerializer, **refusals(409)})
    def get(self, request: Request, agent_id: UUID) -> Response:
        """How the draft differs from the live version, and what to know before publishing it."""
        agent = access_agent(self.actor, agent_id)
        offered = versions.candidate(agent, agent.revision, reach.site_to_share(request))
        return Response(shapes.PublishingPreviewSerializer(offered).data)


class Versions(MemberAPIView):
    @extend_schema(
        operation_id="agents_versions_list", responses=shapes.AgentVersionSerializer(many=True)
    )
    def get(self, request: Request, agent_id: UUID) -> Response:
        """Every version that was published, newest first."""
        found = access_agent(self.actor, agent_id).versions.select_related("author")
        return self.listing(found.defer("content"), shapes.AgentVersionSerializer)

    @extend_schema(
        request=shapes.NewAgentVersionSerializer,
        responses={201: shapes.AgentVersionSerializer, **refusals(400, 403, 409)},
    )
    def post(self, request: Request, agent_id: UUID) -> Response:
        """Publish a revision. If it is live already, the answer is that version."""
        agent, site = access_agent(self.actor, agent_id, edit=True), reach.site_to_share(request)
        sent = self.read(shapes.NewAgentVersionSerializer)
        version = versions.publish(agent, site=site, actor=self.actor, **sent)
        return Response(shapes.AgentVersionSerializer(version).data, status=201)


class OneVersion(MemberAPIView):
    @extend_schema(responses=shapes.WholeAgentVersionSerializer)
    def get(self, request: Request, agent_id: UUID, number: int) -> Response:
        """A version, with all that is in it."""
        version = versions.access_version(access_agent(self.actor, agent_id), number)
        return Response(shapes.WholeAgentVersionSerializer(version).data)


class RollBack(PublicationView):
    @extend_schema(request=None, responses=shapes.AgentPublicationSerializer)
    def post(self, request: Request, agent_id: UUID, number: int) -> Response:
        """Make this version the live one."""
        versions.roll_back(access_agent(self.actor, agent_id), number, actor=self.actor)
        return self.standing(agent_id)
