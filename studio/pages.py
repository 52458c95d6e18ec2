"""What every page shares: the signed-in member, and how a refusal is shown."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.http.response import HttpResponseBase
from django.shortcuts import render, resolve_url
from django_htmx.http import HttpResponseClientRedirect
from django_htmx.middleware import HtmxDetails

from studio.accounts.models import Member
from studio.errors import Forbidden, Refusal


class MemberRequest(HttpRequest):
    member: Member
    htmx: HtmxDetails


def member_required(view: Callable[..., HttpResponseBase]) -> Callable[..., HttpResponseBase]:
    """Send visitors to sign in. The view may rely on `request.member`."""

    @wraps(view)
    def guarded(request: MemberRequest, *args: Any, **kwargs: Any) -> HttpResponseBase:
        if not request.user.is_authenticated:
            if request.htmx:
                page = request.htmx.current_url_abs_path or "/"
                return HttpResponseClientRedirect(redirect_to_login(page).url)
            return redirect_to_login(request.get_full_path())
        if request.member is None:
            raise Forbidden("You are not in any organisation. Ask an owner to add you to theirs.")
        return view(request, *args, **kwargs)

    return guarded


def go_to(request: MemberRequest, to: Any, *args: Any) -> HttpResponse:
    """Like `redirect`, but a request made by htmx also loads the whole page."""
    url = resolve_url(to, *args)
    if request.htmx:
        return HttpResponseClientRedirect(url)
    return HttpResponseRedirect(url, status=303)


class RefusalMiddleware:
    """Shows a refusal that a view let through: as a page, or as plain text for htmx to toast."""

    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        return self.get_response(request)

    def process_exception(self, request: MemberRequest, error: Exception) -> HttpResponse | None:
        if not isinstance(error, Refusal):
            return None
        if request.htmx:
            return HttpResponse(error.message, "text/plain; charset=utf-8", error.status)
        return render(request, "refusal.html", {"refusal": error}, status=error.status)
