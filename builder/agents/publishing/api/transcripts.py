from uuid import UUID

from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response

from builder.agents.access import access_agent
from builder.agents.publishing import transcripts
from builder.agents.publishing.api import serializers as shapes
from builder.agents.runtime.models import Conversation
from studio.api.views import MemberAPIView


class Transcripts(MemberAPIView):
    @extend_schema(
        operation_id="agents_transcripts_list",
        parameters=[shapes.TranscriptFilterSerializer],
        responses=shapes.CustomerConversationSerializer(many=True),
    )
    def get(self, request: Request, agent_id: UUID) -> Response:
        """The published agent's conversations, newest first."""
        agent = access_agent(self.actor, agent_id)
        wanted = shapes.TranscriptFilterSerializer(data=request.query_params.dict())
        wanted.is_valid(raise_exception=True)
        found = transcripts.transcripts_of(self.actor, agent, **wanted.validated_data)
        return self.listing(found, shapes.CustomerConversationSerializer)

    @extend_schema(
        request=shapes.NewCustomerConversationSerializer,
        responses={201: shapes.CustomerTranscriptSerializer},
    )
    def post(self, request: Request, agent_id: UUID) -> Response:
        """Start a real conversation with the live version. Speak in it as in a try-out."""
        agent = access_agent(self.actor, agent_id, edit=True)
        sent = self.read(shapes.NewCustomerConversationSerializer)
        conversation = transcripts.start_for_customer(agent, actor=self.actor, **sent)
        return Response(shapes.CustomerTranscriptSerializer(conversation).data, status=201)


class TranscriptView(MemberAPIView):
    def conversation(self, agent_id: UUID, conversation_id: UUID) -> Conversation:
        agent = access_agent(self.actor, agent_id, edit=self.request.method in ("POST", "DELETE"))
        return transcripts.access_transcript(self.actor, agent, conversation_id)


class OneTranscript(TranscriptView):
    @extend_schema(responses=shapes.CustomerTranscriptSerializer)
    def get(self, request: Request, **ids: UUID) -> Response:
        """All that was said, and every tool call."""
        return Response(shapes.CustomerTranscriptSerializer(self.conversation(**ids)).data)

    @extend_schema(responses={204: None})
    def delete(self, request: Request, **ids: UUID) -> Response:
        """Delete it for good."""
        transcripts.delete_transcript(self.conversation(**ids), actor=self.actor)
        return Response(status=204)


class Answer(TranscriptView):
    @extend_schema(request=shapes.ConsultantAnswerSerializer, responses={202: None})
    def post(self, request: Request, **ids: UUID) -> Response:
        """Answer the question that the agent consulted you on. It passes the answer on."""
        conversation, sent = self.conversation(**ids), self.read(shapes.ConsultantAnswerSerializer)
        transcripts.answer_consultation(conversation, sent["message"], actor=self.actor)
        return Response(status=202)


class Vouch(MemberAPIView):
    @extend_schema(request=shapes.VouchingSerializer, responses=shapes.CustomerTranscriptSerializer)
    def post(self, request: Request, agent_id: UUID, conversation_id: UUID) -> Response:
        """Vouch for the customer in a conversation that you started. A blocked request resumes."""
        agent = access_agent(self.actor, agent_id, edit=True)
        conversation = transcripts.access_own(self.actor, agent, conversation_id)
        transcripts.vouch_for(conversation, **self.read(shapes.VouchingSerializer), wait=True)
        return Response(shapes.CustomerTranscriptSerializer(conversation).data)
