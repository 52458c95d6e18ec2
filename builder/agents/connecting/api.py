from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from builder.agents.connecting.secrets import delete_secret, secrets_of, set_secret
from catalog.api.base import refusals
from studio.api.views import MemberAPIView


class SecretSerializer(serializers.Serializer):
    name = serializers.CharField(read_only=True)
    server = serializers.CharField(help_text="The one server that it is sent to.")
    value = serializers.CharField(write_only=True, help_text="The header's whole value.")
    updated_at = serializers.DateTimeField(read_only=True)


class Secrets(MemberAPIView):
    @extend_schema(operation_id="agent_secrets_list", responses=SecretSerializer(many=True))
    def get(self, request: Request) -> Response:
        """The organisation's secrets, without their values."""
        return self.listing(secrets_of(self.actor), SecretSerializer)


class OneSecret(MemberAPIView):
    @extend_schema(
        request=SecretSerializer, responses={200: SecretSerializer, **refusals(400, 403)}
    )
    def put(self, request: Request, name: str) -> Response:
        """Add a secret, or replace it."""
        secret = set_secret(name, **self.read(SecretSerializer), actor=self.actor)
        return Response(SecretSerializer(secret).data)

    @extend_schema(responses={204: None, **refusals(403, 404)})
    def delete(self, request: Request, name: str) -> Response:
        """Delete a secret. Tools that name it fail until it is set again."""
        delete_secret(name, actor=self.actor)
        return Response(status=204)
