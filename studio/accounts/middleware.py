from collections.abc import Callable

from django.contrib.auth.models import AnonymousUser
from django.contrib.sessions.backends.base import SessionBase
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.urls import reverse

from studio.accounts.models import Member, User
from studio.accounts.tenancy import across_organisations, acting_for

SESSION_KEY = "organisation"


def member_for_session(user: User | AnonymousUser, session: SessionBase) -> Member | None:
    """The signed-in user's seat in the organisation that they chose, or else in their first."""
    if not user.is_authenticated:
        return None
    return chosen_seat(user.memberships.all(), session)


def seats_in(memberships: QuerySet[Member]) -> list[Member]:
    """A user's seats are each in a different organisation."""
    with across_organisations():
        return list(memberships.select_related("user", "organisation").order_by("pk"))


def chosen_seat(memberships: QuerySet[Member], session: SessionBase) -> Member | None:
    seats = seats_in(memberships)
    chosen = [seat for seat in seats if seat.organisation_id == session.get(SESSION_KEY)]
    return next(iter(chosen or seats), None)


class OrganisationMiddleware:
    """Sets `request.member` and the current organisation. The API's come from its token."""

    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        member = member_for_session(request.user, request.session)
        request.member = member  # type: ignore[attr-defined]
        if request.user.is_superuser and request.path.startswith(reverse("admin:index")):
            with across_organisations():
                return self.get_response(request)
        with acting_for(member.organisation if member else None):
            return self.get_response(request)
