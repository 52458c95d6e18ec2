"""Reads take no lock, so a column can be dropped between loading a structure and querying it."""

import re
from collections.abc import Callable

from django.db import DatabaseError
from django.http import HttpRequest, HttpResponse

GONE = re.compile(r"\b(f|obj|rel)_\d+\"? does not exist|no such (column|table): \S*(f|obj|rel)_\d")


class RereadMiddleware:
    """Answers such a request once more, by the structure as it now is."""

    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        return self.get_response(request)

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        is_stale = isinstance(error, DatabaseError) and GONE.search(str(error))
        if not is_stale or request.method != "GET" or "sayso.reread" in request.META:
            return None
        request.META["sayso.reread"] = True
        return self.get_response(request)
