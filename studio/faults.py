"""The answer to a request that Sayso itself failed at. It gives the id to look for in the log."""

import sys

from django.http import HttpRequest, HttpResponse, HttpResponseServerError, JsonResponse
from django.template.loader import render_to_string

from studio.api.errors import body
from studio.outages import Unavailable, is_outage

RETRY_SECONDS = 10


def server_error(request: HttpRequest) -> HttpResponse:
    if is_outage(sys.exception()):  # Django calls this while it handles the error.
        response = _unavailable(request, Unavailable())
        response["Retry-After"] = RETRY_SECONDS
        return response
    id = getattr(request, "id", "")
    message = f"Something went wrong in Sayso. The server’s log has the details, under {id}."
    if request.path.startswith("/api/"):
        said = {"code": "server_error", "message": message, "details": {"request_id": id}}
        return JsonResponse(said, status=500)
    if request.headers.get("HX-Request"):
        return HttpResponseServerError(message, "text/plain; charset=utf-8")
    # Without the request, as the fault may lie in what a page usually reads from it.
    return HttpResponseServerError(render_to_string("500.html", {"request_id": id}))


def _unavailable(request: HttpRequest, refusal: Unavailable) -> HttpResponse:
    if request.path.startswith("/api/"):
        return JsonResponse(body(refusal), status=refusal.status)
    if request.headers.get("HX-Request"):
        return HttpResponse(refusal.message, "text/plain; charset=utf-8", refusal.status)
    page = render_to_string("503.html", {"message": refusal.message})
    return HttpResponse(page, status=refusal.status)
