"""The public addresses that providers call."""

from django.conf import settings
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.debug import sensitive_variables
from django.views.decorators.http import require_http_methods, require_POST

from builder.records.inbox import receiving
from builder.records.inbox.models import Inbox
from studio.accounts.tenancy import acting_for
from studio.api.errors import body
from studio.errors import Refusal
from studio.limits.rates import TooMany, address_of


@csrf_exempt
@never_cache
@require_http_methods(["GET", "POST"])
def from_meta(request: HttpRequest, token: str) -> HttpResponse:
    return _answer(request, token, "meta")


@csrf_exempt
@require_POST
def from_anywhere(request: HttpRequest, token: str) -> HttpResponse:
    return _answer(request, token, "plain")


def addresses(request: HttpRequest, inbox: Inbox) -> dict[str, str]:
    site = settings.SITE_URL or request.build_absolute_uri("/").removesuffix("/")
    return {
        f"{format}_url": site + reverse(f"inbox-{format}", args=[inbox.token])
        for format in receiving.FORMATS
    }


@sensitive_variables()
def _answer(request: HttpRequest, token: str, format: str) -> HttpResponse:
    sender = address_of(request)
    try:
        inbox = receiving.inbox_at(token)
        with acting_for(inbox.organisation):
            if request.method == "GET":
                query = {key: request.GET.get(key, "") for key in request.GET}
                return HttpResponse(receiving.verify(inbox, query, sender=sender), "text/plain")
            counts = receiving.receive(inbox, format, request.headers, request, sender=sender)
            return JsonResponse(counts)
    except Refusal as refusal:
        response = JsonResponse(body(refusal), status=refusal.status)
        if isinstance(refusal, TooMany):
            response["Retry-After"] = refusal.details["retry_after"]
        return response
