"""Every API error has one shape: code, message and, where it helps, details."""

from collections.abc import Iterator
from typing import Any

from django.core.exceptions import RequestDataTooBig
from django.http import HttpRequest, JsonResponse
from django.views.decorators.csrf import csrf_exempt
from rest_framework import exceptions, serializers
from rest_framework.response import Response
from rest_framework.views import exception_handler

from studio.errors import Invalid, NotFound, Refusal, TooLarge
from studio.text import quoted


class ErrorSerializer(serializers.Serializer):
    code = serializers.CharField()
    message = serializers.CharField()
    details = serializers.JSONField(required=False)


def handle(error: Exception, context: dict[str, Any]) -> Response | None:
    if isinstance(error, exceptions.ValidationError):
        error = Invalid(" ".join(_sentences(error.detail)), details=error.detail)
    elif isinstance(error, RequestDataTooBig):
        error = TooLarge("The request is too large.")
    if isinstance(error, Refusal):
        return Response(body(error), status=error.status)
    response = exception_handler(error, context)
    if response is not None:
        detail = response.data["detail"]
        response.data = {"code": detail.code, "message": str(detail)}
    return response


def body(refusal: Refusal) -> dict[str, Any]:
    details = {} if refusal.details is None else {"details": refusal.details}
    return {"code": refusal.code, "message": refusal.message, **details}


@csrf_exempt
def no_such_route(request: HttpRequest) -> JsonResponse:
    missing = NotFound(f"There is nothing at {quoted(request.path, 200)}.")
    return JsonResponse(body(missing), status=missing.status)


def _sentences(detail: Any, path: str = "") -> Iterator[str]:
    if isinstance(detail, dict):
        for name, inner in detail.items():
            yield from _sentences(inner, path if name == "non_field_errors" else f"{path}.{name}")
    elif isinstance(detail, list):
        for index, inner in enumerate(detail):
            yield from _sentences(inner, path if isinstance(inner, str) else f"{path}[{index}]")
    else:
        yield f"{path.lstrip('.')}: {detail}" if path else str(detail)
