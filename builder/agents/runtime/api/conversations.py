from collections.abc import Callable
from uuid import UUID

from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response

from builder.agents.access import access_agent
from builder.agents.runtime import conversations
from builder.agents.runtime.api import serializers as shapes
from builder.agents.runtime.models import Conversation, Line
from builder.agents.runtime.testing.capture import save_as_test
from studio.api.views import MemberAPIView
from studio.errors import Forbidden, Refusal


class NoReply(Refusal):
    status = 503
    code = "no_reply"


class ConversationView(MemberAPIView):
    def conversation(self, agent_id: UUID, conversation_id: UUID) -> Conversation:
        agent = access_agent(self.actor, agent_id, edit=self.request.method == "POST")
        return conversations.access_conversation(self.actor, agent, conversation_id)

    def replying(self, conversation: Conversation, act: Callable[[], object]) -> Response:
        """Answer with what the agent says as a result of `act`."""
        if conversation.user_id != self.actor.user_id:
            raise Forbidden("You can read a customer's conversation, but not speak in it.")
        earlier = list(conversation.lines.values_list("pk", flat=True))
        act()
        if conversation.error or conversation.working:
            cause = conversation.error or "The reply is delayed."
            raise NoReply(f"{cause} The message is saved.")
        line = conversation.lines.filter(speaker="agent").exclude(pk__in=earlier).first() or Line()
        said = {name: getattr(line, name) for name in ("specialist", "tool_calls", "components")}
        now = shapes.AgentConversationSerializer(conversation).data
        return Response(shapes.AgentReplySerializer({"reply": line.text, **said, **now}).data)


class Conversations(MemberAPIView):
    @extend_schema(
        operation_id="agents_conversations_list",
        responses=shapes.AgentConversationSerializer(many=True),
    )
    def get(self, request: Request, agent_id: UUID) -> Response:
        """Your try-outs, and the published agent's conversations, newest first."""
        found = conversations.conversations_of(self.actor, access_agent(self.actor, agent_id))
        return self.listing(found, shapes.AgentConversationSerializer)

    @extend_schema(
        request=shapes.NewAgentConversationSerializer,
        responses={201: shapes.AgentTranscriptSerializer},
    )
    def post(self, request: Request, agent_id: UUID) -> Response:
        """Start a try-out of the draft as it is now."""
        agent = access_agent(self.actor, agent_id, edit=True)
        options = self.read(shapes.NewAgentConversationSerializer)
        conversation = conversations.start_try_out(agent, actor=self.actor, **options)
        return Response(shapes.AgentTranscriptSerializer(conversation).data, status=201)


class Transcript(ConversationView):
    @extend_schema(responses=shapes.AgentTranscriptSerializer)
    def get(self, request: Request, **ids: UUID) -> Response:
        """A conversation, with all that was said and every tool call."""
        return Response(shapes.AgentTranscriptSerializer(self.conversation(**ids)).data)


class Messages(ConversationView):
    @extend_schema(request=shapes.AgentMessageSerializer, responses=shapes.AgentReplySerializer)
    def post(self, request: Request, **ids: UUID) -> Response:
        """Say something, and wait for the reply. After a 503, send the same message again."""
        conversation, sent = self.conversation(**ids), self.read(shapes.AgentMessageSerializer)
        text, speaker = sent["message"], sent["speaker"]
        return self.replying(
            conversation, lambda: conversations.send(conversation, text, speaker=speaker, wait=True)
        )


class Verification(ConversationView):
    @extend_schema(request=shapes.ActAsVerifiedSerializer, responses=shapes.AgentReplySerializer)
    def post(self, request: Request, **ids: UUID) -> Response:
        """Act as verified in a try-out. A request that was blocked is taken up again."""
        conversation = self.conversation(**ids)
        sent = self.read(shapes.ActAsVerifiedSerializer)
        on, whom = sent["verified"], sent["verified_as"]
        return self.replying(
            conversation,
            lambda: conversations.act_as_verified(
                conversation, on, actor=self.actor, wait=True, verified_as=whom
            ),
        )


class WrapUp(ConversationView):
    @extend_schema(request=None, responses=shapes.AgentReplySerializer)
    def post(self, request: Request, **ids: UUID) -> Response:
        """End a copilot's conversation with its wrap-up note."""
        conversation = self.conversation(**ids)
        return self.replying(conversation, lambda: conversations.wrap_up(conversation, wait=True))


class AsTest(ConversationView):
    @extend_schema(request=None, responses={201: shapes.CapturedTestSerializer})
    def post(self, request: Request, **ids: UUID) -> Response:
        """Save the conversation as a test."""
        test = save_as_test(self.conversation(**ids), actor=self.actor)
        return Response(shapes.CapturedTestSerializer(test).data, status=201)
