"""Sayso's own address, for links that are sent by mail."""

from django.conf import settings
from django.http import HttpRequest

LOOPBACK = ("127.0.0.1", "localhost", "[::1]")


def site_address(request: HttpRequest | None = None) -> str:
    """From the settings alone: the `Host` header says whatever the sender likes."""
    if settings.SITE_URL:
        return str(settings.SITE_URL)
    named = [host for host in settings.ALLOWED_HOSTS if host[:1] not in "*."]
    host = min(named, key=LOOPBACK.__contains__, default=LOOPBACK[0])
    if settings.SECURE_PROXY_SSL_HEADER:
        return f"https://{host}"
    return f"http://{host}:{request.META['SERVER_PORT'] if request else 8000}"
