from typing import Any

from drf_spectacular.extensions import OpenApiAuthenticationExtension
from rest_framework.authentication import BaseAuthentication
from rest_framework.exceptions import AuthenticationFailed
from rest_framework.request import Request

from studio.accounts import tenancy
from studio.accounts.models import Member, User
from studio.accounts.tokens import member_for_header


class BearerAuthentication(BaseAuthentication):
    def authenticate(self, request: Request) -> tuple[User, Member] | None:
        header = request.headers.get("Authorization")
        if not header:
            return None
        member = member_for_header(header)
        if member is None:
            raise AuthenticationFailed(
                "The token is not valid. Send “Authorization: Bearer TOKEN”."
            )
        tenancy.switch_to(member.organisation)
        return member.user, member

    def authenticate_header(self, request: Request) -> str:
        return "Bearer"


class BearerScheme(OpenApiAuthenticationExtension):
    target_class = BearerAuthentication
    name = "token"

    def get_security_definition(self, auto_schema: Any) -> dict[str, str]:
        return {"type": "http", "scheme": "bearer"}
