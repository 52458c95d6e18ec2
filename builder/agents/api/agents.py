"""Agents and their drafts."""

from uuid import UUID

from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response

from builder.agents import agents, drafts, serializers
from builder.agents.access import access_agent, access_draft, agents_of
from builder.agents.serializers import AgentSerializer, DraftRevisionSerializer, DraftSerializer
from catalog.api.base import refusals
from studio.api.views import MemberAPIView


class Agents(MemberAPIView):
    @extend_schema(operation_id="agents_list", responses=AgentSerializer(many=True))
    def get(self, request: Request) -> Response:
        """The organisation's agents, and those that you are still designing."""
        return self.listing(agents_of(self.actor).order_by("-updated_at", "pk"), AgentSerializer)


class OneAgent(MemberAPIView):
    @extend_schema(responses={200: AgentSerializer, **refusals(404)})
    def get(self, request: Request, agent_id: UUID) -> Response:
        """An agent."""
        return Response(AgentSerializer(access_agent(self.actor, agent_id)).data)

    @extend_schema(
        request=serializers.AgentNameSerializer,
        responses={200: AgentSerializer, **refusals(400, 403, 404, 409)},
    )
    def patch(self, request: Request, agent_id: UUID) -> Response:
        """Rename an agent. The name is part of its draft, so this makes a revision."""
        agent = access_agent(self.actor, agent_id, edit=True)
        agents.rename_agent(agent, **self.read(serializers.AgentNameSerializer), actor=self.actor)
        return self.get(request, agent_id)

    @extend_schema(responses={204: None, **refusals(403, 404)})
    def delete(self, request: Request, agent_id: UUID) -> Response:
        """Delete an agent, with its drafts, tests and design. For its creator or an owner."""
        agents.delete_agent(access_agent(self.actor, agent_id), actor=self.actor)
        return Response(status=204)


class CurrentDraft(MemberAPIView):
    @extend_schema(responses={200: DraftSerializer, **refusals(404)})
    def get(self, request: Request, agent_id: UUID) -> Response:
        """The newest draft, whether or not an older one is published."""
        return Response(DraftSerializer(access_agent(self.actor, agent_id).draft).data)

    @extend_schema(
        request=serializers.DraftSaveSerializer,
        responses={200: DraftSerializer, **refusals(400, 403, 404, 409)},
    )
    def put(self, request: Request, agent_id: UUID) -> Response:
        """Save the draft. 409 before handoff, during a build, and while questions are open."""
        agent = access_agent(self.actor, agent_id, edit=True)
        sent = self.read(serializers.DraftSaveSerializer)
        return Response(DraftSerializer(drafts.save_draft(agent, **sent, actor=self.actor)).data)


class Revisions(MemberAPIView):
    @extend_schema(
        operation_id="agent_revisions_list",
        responses={200: DraftRevisionSerializer(many=True), **refusals(404)},
    )
    def get(self, request: Request, agent_id: UUID) -> Response:
        """Every revision of the draft, the newest first."""
        saved = access_agent(self.actor, agent_id).drafts.select_related("author").defer("content")
        return self.listing(saved, DraftRevisionSerializer)


class OneRevision(MemberAPIView):
    @extend_schema(responses={200: DraftSerializer, **refusals(404)})
    def get(self, request: Request, agent_id: UUID, revision: int) -> Response:
        """The draft as it was."""
        draft = access_draft(access_agent(self.actor, agent_id), revision)
        return Response(DraftSerializer(draft).data)


class Restore(MemberAPIView):
    @extend_schema(
        request=serializers.ExpectedRevisionSerializer,
        responses={200: DraftSerializer, **refusals(400, 403, 404, 409)},
    )
    def post(self, request: Request, agent_id: UUID, revision: int) -> Response:
        """Save an earlier revision again, as the newest."""
        agent = access_agent(self.actor, agent_id, edit=True)
        sent = self.read(serializers.ExpectedRevisionSerializer)
        draft = drafts.restore_draft(agent, revision, **sent, actor=self.actor)
        return Response(DraftSerializer(draft).data)
