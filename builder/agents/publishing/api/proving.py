"""The routes by which a visitor proves who they are."""

from typing import Any
from uuid import UUID

from drf_spectacular.types import OpenApiTypes
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from builder.agents.publishing.api.visiting import VisitorView, VisitWaitSerializer, for_visitors
from builder.agents.publishing.reach import site_of
from builder.agents.runtime.conversations import mark_verified
from builder.agents.verifying import codes, passkeys, signed


class IdentityTokenSerializer(VisitWaitSerializer):
    identity_token = serializers.CharField(max_length=8_000, help_text="A JWT from your site.")


class CodeRequestSerializer(serializers.Serializer):
    email = serializers.CharField()
    consent = serializers.BooleanField(default=False, help_text="To a passkey being kept.")


class EnteredCodeSerializer(serializers.Serializer):
    code = serializers.CharField(max_length=40)


class NewCredentialSerializer(serializers.Serializer):
    credential = serializers.DictField(help_text="A PublicKeyCredential, as JSON.")


class PasskeyProofSerializer(NewCredentialSerializer, VisitWaitSerializer):
    pass


class ProofView(VisitorView):
    def initial(self, request: Request, *args: Any, **kwargs: Any) -> None:
        super().initial(request, *args, **kwargs)
        self.site = site_of(request)
        self.allowance.proof()

    def verified_as(self, subject: str, wait: bool) -> Response:
        mark_verified(self.conversation, subject, wait=wait)
        return self.shown(waited=wait)


class SignedToken(ProofView):
    @for_visitors(IdentityTokenSerializer)
    def post(self, request: Request, **address: str | UUID) -> Response:
        """Verify with a signed token. A request that was blocked is taken up again."""
        sent = self.read(IdentityTokenSerializer)
        subject = signed.subject_of(sent["identity_token"], self.conversation.config)
        return self.verified_as(subject, sent["wait"])


class Code(ProofView):
    @for_visitors(CodeRequestSerializer)
    def post(self, request: Request, **address: str | UUID) -> Response:
        """Have a code emailed, with which to create a passkey."""
        sent = self.read(CodeRequestSerializer)
        passkeys.require_passkeys(self.conversation, self.site)
        self.allowance.code(codes.checked_address(self.conversation, **sent))
        codes.send_code(self.conversation, **sent)
        return self.shown()


class EnrolmentOptions(ProofView):
    @for_visitors(EnteredCodeSerializer, OpenApiTypes.OBJECT)
    def post(self, request: Request, **address: str | UUID) -> Response:
        """Trade the code for WebAuthn's creation options."""
        code = self.read(EnteredCodeSerializer)["code"]
        return Response(passkeys.begin_enrolling(self.conversation, code, self.site))


class Enrolment(ProofView):
    @for_visitors(NewCredentialSerializer)
    def post(self, request: Request, **address: str | UUID) -> Response:
        """Keep the new passkey. The conversation is not verified by this."""
        credential = self.read(NewCredentialSerializer)["credential"]
        passkeys.finish_enrolling(self.conversation, credential, self.site)
        return self.shown()


class PasskeyOptions(ProofView):
    @for_visitors(None, OpenApiTypes.OBJECT)
    def post(self, request: Request, **address: str | UUID) -> Response:
        """WebAuthn's request options, with a challenge for this conversation alone."""
        return Response(passkeys.begin_proving(self.conversation, self.site))


class PasskeyProof(ProofView):
    @for_visitors(PasskeyProofSerializer)
    def post(self, request: Request, **address: str | UUID) -> Response:
        """Verify with a passkey. A request that was blocked is taken up again."""
        sent = self.read(PasskeyProofSerializer)
        email = passkeys.finish_proving(self.conversation, sent["credential"], self.site)
        return self.verified_as(email, sent["wait"])
