"""The answer to a request that Sayso itself failed at. It gives the id to look for in the log."""

from django.http import HttpRequest, HttpResponse, HttpResponseServerError, JsonResponse
from django.template.loader import render_to_string


def server_error(request: HttpRequest) -> HttpResponse:
    id = getattr(request, "id", "")
    message = f"Something went wrong in Sayso. The server’s log has the details, under {id}."
    if request.path.startswith("/api/"):
        body = {"code": "server_error", "message": message, "details": {"request_id": id}}
        return JsonResponse(body, status=500)
    if request.headers.get("HX-Request"):
        return HttpResponseServerError(message, "text/plain; charset=utf-8")
    # Without the request, as the fault may lie in what a page usually reads from it.
    return HttpResponseServerError(render_to_string("500.html", {"request_id": id}))
