"""Slowing down the guessing of passwords, with django-axes.

Failures count against the network address that they came from, never against an account alone, so
a stranger cannot shut its owner out.
"""

import math
from datetime import timedelta
from typing import Any

from axes.attempts import get_cool_off_threshold
from axes.handlers.database import AxesDatabaseHandler
from axes.models import AccessAttempt
from axes.utils import reset
from django.conf import settings
from django.http import HttpRequest

from studio.limits.rates import address_of

FAILURES_FOR_ALL_ACCOUNTS = 50


class Handler(AxesDatabaseHandler):
    def is_locked(self, request: HttpRequest, credentials: Any = None) -> bool:
        return seconds_to_wait(request, credentials) > 0


def seconds_to_wait(request: HttpRequest, credentials: Any) -> int:
    """Until enough of this address's failures have lapsed for it to try that account again."""
    threshold, email = get_cool_off_threshold(request), email_of(request, credentials)
    recent = AccessAttempt.objects.filter(
        ip_address=client_address(request), attempt_time__gt=threshold
    )
    attempts = list(recent.order_by("-attempt_time"))
    on_account = [attempt for attempt in attempts if attempt.username == email]
    wait = timedelta()
    for counted, left in [
        (on_account, settings.AXES_FAILURE_LIMIT),
        (attempts, FAILURES_FOR_ALL_ACCOUNTS),
    ]:
        for attempt in counted:
            if (left := left - attempt.failures_since_start) <= 0:
                wait = max(wait, attempt.attempt_time - threshold)
    return math.ceil(wait.total_seconds())


def forgive(email: str) -> None:
    reset(username=email.lower())


def email_of(request: HttpRequest, credentials: Any) -> str:
    given = credentials or {}
    return str(given.get("username") or given.get("email") or "").lower()


def client_address(request: HttpRequest) -> str | None:
    address = address_of(request).partition("/")[0]
    return None if address == "unknown" else address
