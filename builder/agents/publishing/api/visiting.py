"""The routes for visitors, which the public chat page uses too. They need no account."""

from typing import Any
from uuid import UUID

from drf_spectacular.utils import OpenApiParameter, OpenApiResponse, extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from builder.agents.publishing import visits
from builder.agents.publishing.limits import Allowance
from builder.agents.publishing.reach import is_listed
from builder.agents.runtime.api.conversations import NoReply
from builder.agents.runtime.conversations import MAX_MESSAGE
from builder.agents.runtime.models import Conversation
from studio.accounts.tenancy import switch_to
from studio.api.errors import ErrorSerializer
from studio.api.views import MemberAPIView
from studio.limits.rates import TooMany, address_of

KEY = OpenApiParameter(
    "X-Conversation-Key",
    location=OpenApiParameter.HEADER,
    required=True,
    description="The `key` that came when the conversation was started.",
)
LIMITED = {429: OpenApiResponse(ErrorSerializer, "A rate limit. `Retry-After` has the seconds.")}


class VisitLineSerializer(serializers.Serializer):
    speaker = serializers.CharField(help_text="customer, rep or agent.")
    kind = serializers.CharField(help_text="message or translation.")
    text = serializers.CharField()
    specialist = serializers.CharField()
    components = serializers.ListField(child=serializers.JSONField())


class VisitSerializer(serializers.Serializer):
    id = serializers.UUIDField()
    reply = serializers.CharField(help_text="The last line, if it is the agent's.")
    lines = VisitLineSerializer(many=True)
    working = serializers.BooleanField()
    failed = serializers.BooleanField(help_text="The last message got no reply. Retry it.")
    verified = serializers.BooleanField()
    needs_verification = serializers.BooleanField()
    ended = serializers.BooleanField()
    escalated = serializers.BooleanField()


class StartedVisitSerializer(VisitSerializer):
    key = serializers.CharField(help_text="Shown this once. It works for 24 hours.")


class NewVisitSerializer(serializers.Serializer):
    identity_token = serializers.CharField(default="", allow_blank=True, max_length=8_000)


class VisitWaitSerializer(serializers.Serializer):
    wait = serializers.BooleanField(default=True, help_text="False: answer at once, and poll.")


class VisitMessageSerializer(VisitWaitSerializer):
    message = serializers.CharField(help_text=f"At most {MAX_MESSAGE:,} characters.")
    speaker = serializers.CharField(default="customer", help_text="To an interpreter, also rep.")


class VisitContactSerializer(serializers.Serializer):
    contact = serializers.CharField(help_text="An email address or a phone number.")


def for_visitors(request: Any, response: Any = VisitSerializer) -> Any:
    responses = {200: response, **LIMITED}
    return extend_schema(auth=[], parameters=[KEY], request=request, responses=responses)


def _cross_origin(origin: str, sites: list[str]) -> dict[str, str]:
    """The CORS headers with which a listed site's own script can call these routes."""
    if not is_listed(origin, sites):
        return {"Vary": "Origin"}
    return {
        "Vary": "Origin",
        "Access-Control-Allow-Origin": origin,
        "Access-Control-Allow-Headers": f"Content-Type, {KEY.name}",
        "Access-Control-Expose-Headers": "Retry-After",
        "Access-Control-Max-Age": "600",
    }


class VisitorView(MemberAPIView):
    """There is no member here: the address names the agent, and so the organisation."""

    authentication_classes = ()
    permission_classes = ()
    allowance: Allowance
    conversation: Conversation

    def initial(self, request: Request, *args: Any, **kwargs: Any) -> None:
        super().initial(request, *args, **kwargs)
        self.headers["Cache-Control"] = "no-store"
        publication = visits.find_public(kwargs["token"])
        switch_to(publication.organisation)
        self.headers |= _cross_origin(request.headers.get("Origin", ""), publication.sites)
        if request.method == "OPTIONS":  # A browser asks first, and without the key.
            return
        self.allowance = Allowance(publication, address_of(request))
        if conversation_id := kwargs.get("conversation_id"):
            key = request.headers.get(KEY.name, "")
            self.conversation = visits.access_visit(publication, conversation_id, key)

    def options(self, request: Any, *args: Any, **kwargs: Any) -> Response:
        return Response(status=204)

    def handle_exception(self, exc: Exception) -> Response:
        if isinstance(exc, TooMany):
            self.headers["Retry-After"] = str(exc.details["retry_after"])
        return super().handle_exception(exc)

    def shown(self, *, waited: bool = False) -> Response:
        if waited and (self.conversation.error or self.conversation.working):
            raise NoReply("The assistant could not answer just now. What you sent is saved.")
        return Response(visits.seen_by_visitor(self.conversation))


class Start(VisitorView):
    @extend_schema(
        auth=[], request=NewVisitSerializer, responses={201: StartedVisitSerializer, **LIMITED}
    )
    def post(self, request: Request, token: str) -> Response:
        """Start a conversation with the live version. With a signed token it starts verified."""
        conversation, key = visits.start_visit(self.allowance, **self.read(NewVisitSerializer))
        return Response({"key": key, **visits.seen_by_visitor(conversation)}, status=201)


class OneVisit(VisitorView):
    @for_visitors(None)
    def get(self, request: Request, **address: str | UUID) -> Response:
        """The conversation so far."""
        return self.shown()


class Messages(VisitorView):
    @for_visitors(VisitMessageSerializer)
    def post(self, request: Request, **address: str | UUID) -> Response:
        """Say something. After a 503, poll until `working` is false, and retry if it `failed`."""
        sent = self.read(VisitMessageSerializer)
        visits.say(self.conversation, sent.pop("message"), allowance=self.allowance, **sent)
        return self.shown(waited=sent["wait"])


class Retry(VisitorView):
    @for_visitors(VisitWaitSerializer)
    def post(self, request: Request, **address: str | UUID) -> Response:
        """Try again for a reply that failed."""
        wait = self.read(VisitWaitSerializer)["wait"]
        visits.retry(self.conversation, allowance=self.allowance, wait=wait)
        return self.shown(waited=wait)


class Contact(VisitorView):
    @for_visitors(VisitContactSerializer)
    def post(self, request: Request, **address: str | UUID) -> Response:
        """After a handover, say how the person who takes over can reach you."""
        visits.leave_contact(self.conversation, **self.read(VisitContactSerializer))
        return self.shown()
