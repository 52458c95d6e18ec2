from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from builder.agents.verifying.customers import passkeys_of, remove_passkey
from builder.agents.verifying.signed import rotate_secret
from catalog.api.base import refusals
from studio.api.views import MemberAPIView


class PasskeySerializer(serializers.Serializer):
    id = serializers.IntegerField()
    email = serializers.CharField()
    consented_at = serializers.DateTimeField()
    created_at = serializers.DateTimeField()
    used_at = serializers.DateTimeField(allow_null=True)


class SigningSecretSerializer(serializers.Serializer):
    overlap = serializers.BooleanField(
        default=True, write_only=True, help_text="Keep the earlier secret working for 24 hours."
    )
    secret = serializers.CharField(read_only=True)


class Passkeys(MemberAPIView):
    @extend_schema(
        operation_id="customer_passkeys_list",
        parameters=[OpenApiParameter("search", description="Part of an email address.")],
        responses=PasskeySerializer(many=True),
    )
    def get(self, request: Request) -> Response:
        """Customers' passkeys, newest first. For owners."""
        found = passkeys_of(self.actor, request.query_params.get("search", ""))
        return self.listing(found, PasskeySerializer)


class OnePasskey(MemberAPIView):
    @extend_schema(responses={204: None, **refusals(403, 404)})
    def delete(self, request: Request, passkey_id: int) -> Response:
        """Remove a passkey. For owners."""
        remove_passkey(passkey_id, actor=self.actor)
        return Response(status=204)


class NewSigningSecret(MemberAPIView):
    @extend_schema(
        request=SigningSecretSerializer, responses={201: SigningSecretSerializer, **refusals(403)}
    )
    def post(self, request: Request) -> Response:
        """Make or replace the secret for identity tokens. It is shown this once. For owners."""
        secret = rotate_secret(actor=self.actor, **self.read(SigningSecretSerializer))
        return Response({"secret": secret}, status=201)
