"""Who is at the other end of a WebSocket."""

from collections.abc import Awaitable, Callable, Mapping
from typing import Any

from django.conf import settings
from django.contrib.sessions.models import Session
from django.db.models import Exists
from django.http.request import split_domain_port, validate_host
from django.utils import timezone

from studio.accounts.middleware import chosen_seat
from studio.accounts.models import Member
from studio.accounts.tokens import member_for_header

Application = Callable[[Any, Any, Any], Awaitable[None]]

USUAL_PORTS = {"http": ":80", "https": ":443"}


def with_origin_check(sockets: Any) -> Application:
    """A browser sends its cookies whichever site opens a socket. Only our pages' get through."""

    async def application(scope: Any, receive: Any, send: Any) -> None:
        if not _is_from_our_page(_headers(scope)):
            kept = [(name, value) for name, value in scope["headers"] if name != b"cookie"]
            scope = {**scope, "headers": kept}
        await sockets(scope, receive, send)

    return application


def member_for_socket(scope: Mapping[str, Any]) -> Member | None:
    """Ask again before each message, as a socket outlasts its token, session and membership."""
    if authorization := _headers(scope).get("authorization"):
        return member_for_header(authorization)
    user, session = scope["user"], scope["session"]
    if not user.is_authenticated:
        return None
    signed_in = Session.objects.filter(pk=session.session_key, expire_date__gt=timezone.now())
    seats = user.memberships.filter(
        Exists(signed_in), user__is_active=True, user__password=user.password
    )
    return chosen_seat(seats, session)


def _headers(scope: Mapping[str, Any]) -> dict[str, str]:
    return {name.decode("latin-1"): value.decode("latin-1") for name, value in scope["headers"]}


def _is_from_our_page(headers: Mapping[str, str]) -> bool:
    host = headers.get("host", "").lower()
    scheme, _, site = headers.get("origin", "").lower().partition("://")
    if scheme not in (("https",) if settings.SECURE_PROXY_SSL_HEADER else USUAL_PORTS):
        return False
    # A proxy may spell out the port that a browser leaves out.
    is_same = site == host.removesuffix(USUAL_PORTS[scheme])
    return is_same and validate_host(split_domain_port(host)[0], settings.ALLOWED_HOSTS)
