"""An id for each request, and a line for it at INFO."""

import logging
import random
import re
import time
from collections.abc import Awaitable, Callable
from typing import Any
from uuid import UUID

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.urls import Resolver404, resolve

from studio.logs import trail

logger = logging.getLogger(__name__)

HEADER = "X-Request-ID"
SANE_ID = re.compile(r"[A-Za-z0-9._:=-]{8,100}")
PARAMETER = re.compile(r"<(?:\w+:)?(\w+)>")
UNKNOWN = "(unknown)"

Application = Callable[[Any, Any, Any], Awaitable[None]]


class RequestLogMiddleware:
    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        began, id = time.perf_counter(), _id_for(request.META.get("HTTP_X_REQUEST_ID"))
        request.id = id  # type: ignore[attr-defined]
        before = trail.current.set(trail.Trail({"request_id": id}, request))
        try:
            response = self.get_response(request)
            response[HEADER] = id
            if logger.isEnabledFor(logging.INFO):
                _note_member(request)
                _log(request.method, safe_path(request), response.status_code, began)
            return response
        finally:
            trail.current.reset(before)


def logged(application: Application, path: str) -> Application:
    """The same, for an address that is served outside Django."""

    async def serve(scope: Any, receive: Any, send: Any) -> None:
        given = dict(scope["headers"]).get(b"x-request-id", b"").decode("latin-1")
        began, id = time.perf_counter(), _id_for(given)

        async def send_with_id(message: Any) -> None:
            if message["type"] == "http.response.start":
                message["headers"] = [*message.get("headers", []), (b"x-request-id", id.encode())]
                _log(scope["method"], path, message["status"], began)
            await send(message)

        before = trail.current.set(trail.Trail({"request_id": id}))
        try:
            await application(scope, receive, send_with_id)
        finally:
            trail.current.reset(before)

    return serve


def safe_path(request: HttpRequest) -> str:
    """The route, with its numbers and UUIDs alone filled in: any other part may be a secret."""
    if request.path.startswith(settings.STATIC_URL):
        return request.path
    try:
        match = request.resolver_match or resolve(request.path_info)
    except Resolver404:
        return UNKNOWN

    def fill(parameter: re.Match[str]) -> str:
        value = match.kwargs.get(parameter[1])
        return str(value) if isinstance(value, int | UUID) else f"<{parameter[1]}>"

    return "/" + PARAMETER.sub(fill, match.route)


def _id_for(given: str | None) -> str:
    return given if given and SANE_ID.fullmatch(given) else f"{random.getrandbits(64):016x}"


def _note_member(request: HttpRequest) -> None:
    """A token's member is known only once the API has read it."""
    member = getattr(request, "auth", None) or getattr(request, "member", None)
    if member is not None:
        trail.note(organisation_id=member.organisation_id, user_id=member.user_id)


def _log(method: str | None, path: str, status: int, began: float) -> None:
    ms = round((time.perf_counter() - began) * 1000, 1)
    facts = {"method": method, "path": path, "status": status, "ms": ms}
    logger.info("%s %s %s in %s ms", method, path, status, ms, extra={"facts": facts})
