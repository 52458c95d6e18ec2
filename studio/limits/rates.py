"""Rate limits. A period begins with the first use after the last one."""

import math
from dataclasses import dataclass
from datetime import timedelta
from ipaddress import IPv6Address, IPv6Network, ip_address

from django.conf import settings
from django.db import transaction
from django.http import HttpRequest
from django.utils import timezone
from django.utils.crypto import salted_hmac

from studio.accounts.tenancy import current_organisation
from studio.errors import Refusal
from studio.limits.models import ServerTally, Tally
from studio.text import counted

PERIODS = {"a minute": timedelta(minutes=1), "an hour": timedelta(hours=1)}


class TooMany(Refusal):
    """`details["retry_after"]` is in seconds."""

    status = 429
    code = "rate_limited"


@dataclass(frozen=True)
class Limit:
    most: int
    things: str
    period: str
    whose: str = "each visitor"
    server_wide: bool = False  # Otherwise each organisation has a count of its own.

    def __str__(self) -> str:
        return f"{self.most:,} {self.things} {self.period} for {self.whose}"


@transaction.atomic
def spend(limit: Limit, who: str) -> None:
    """Count one use by `who`, or raise `TooMany`."""
    now = timezone.now()
    scope = "server" if limit.server_wide else current_organisation().pk
    counting = f"{scope} {limit.things} {limit.period} {limit.whose} {who}"
    key = salted_hmac(__name__, counting, algorithm="sha256").hexdigest()  # No address is stored.
    tallies = ServerTally.objects if limit.server_wide else Tally.objects
    tally, _ = tallies.select_for_update().get_or_create(key=key, defaults={"resets_at": now})
    if tally.resets_at <= now or not tally.used:
        tally.used, tally.resets_at = 0, now + PERIODS[limit.period]
    if tally.used >= limit.most:
        seconds = math.ceil((tally.resets_at - now).total_seconds())
        minutes = math.ceil(seconds / 60)
        wait = counted(seconds, "second") if seconds <= 60 else counted(minutes, "minute")
        raise TooMany(
            f"The limit is {limit}. Try again in {wait}.", details={"retry_after": seconds}
        )
    tally.used += 1
    tally.save()


def address_of(request: HttpRequest) -> str:
    """Of `X-Forwarded-For`, only the last entry is the trusted proxy's own."""
    text = request.META.get("REMOTE_ADDR") or ""
    if settings.SECURE_PROXY_SSL_HEADER:
        text = request.headers.get("X-Forwarded-For", text).split(",")[-1].strip()
    try:
        address = ip_address(text)
    except ValueError:
        return "unknown"
    if isinstance(address, IPv6Address):  # One household has a whole /64.
        return str(address.ipv4_mapped or IPv6Network((int(address), 64), strict=False))
    return str(address)
