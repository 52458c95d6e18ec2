"""Reading settings from the environment. A value that cannot be used is refused by name."""

import ipaddress
import os
from typing import Any
from urllib.parse import parse_qs, unquote, urlsplit

import environ
from django.core.exceptions import ImproperlyConfigured


def whole_number(name: str, default: int, *, least: int = 1) -> int:
    text = os.environ.get(name, "").strip() or str(default)
    if not text.isdecimal() or int(text) < least:
        raise ImproperlyConfigured(f"{name} must be a whole number from {least} up, not “{text}”.")
    return int(text)


def optional_number(name: str) -> int | None:
    return whole_number(name, 0, least=0) if os.environ.get(name, "").strip() else None


def one_of(name: str, default: str, *others: str) -> str:
    text = os.environ.get(name, "").strip().upper() or default
    if text not in (default, *others):
        choices = ", ".join([default, *others])
        raise ImproperlyConfigured(f"{name} must be one of {choices}, not “{text}”.")
    return text


def address(name: str, *schemes: str) -> str:
    """The message leaves the value out, because it may hold a password."""
    url = os.environ.get(name, "").strip()
    if url and url.partition("://")[0] not in schemes:
        raise ImproperlyConfigured(f"{name} must start with {schemes[0]}://, or be left unset.")
    return url


def postgresql() -> dict[str, Any] | None:
    url = address("DATABASE_URL", "postgres", "postgresql", "psql", "pgsql")
    try:
        return dict(environ.Env.db_url_config(url)) if url else None
    except ValueError:
        raise ImproperlyConfigured(
            "DATABASE_URL cannot be read. Write it as postgres://USER:PASSWORD@HOST:PORT/NAME, "
            "with any unusual characters percent-encoded."
        ) from None


def bucket() -> dict[str, Any] | None:
    """The options of django-storages, or none."""
    if not (url := address("SAYSO_S3_URL", "https", "http")):
        return None
    try:
        parts = urlsplit(url)
        name, _, prefix = parts.path.strip("/").partition("/")
        options = parse_qs(parts.query)
        region = options.pop("region", ["us-east-1"])[0]
        half_a_key = bool(parts.username) != bool(parts.password)
        if not (parts.hostname and name) or options or half_a_key or "@" in parts.path:
            raise ValueError
        parts.port  # noqa: B018  It raises unless it is a number.
    except ValueError:
        raise ImproperlyConfigured(
            "SAYSO_S3_URL cannot be read. Write it as https://KEY:SECRET@HOST/BUCKET, or with "
            "/PREFIX and ?region=REGION after that, with any unusual characters percent-encoded."
        ) from None
    key = {"access_key": parts.username, "secret_key": parts.password}
    return {part: unquote(text) for part, text in key.items() if text} | {
        "endpoint_url": f"{parts.scheme}://{parts.netloc.rpartition('@')[2]}",
        "bucket_name": name,
        "location": unquote(prefix),
        "region_name": region,
    }


def mail_server() -> dict[str, Any]:
    """Django's EMAIL_ settings, or none."""
    url = address("EMAIL_URL", "smtp+tls", "smtp", "smtps", "smtp+ssl", "consolemail", "filemail")
    try:
        found = dict(environ.Env.email_url_config(url)) if url else {}
    except ValueError:
        raise ImproperlyConfigured(
            "EMAIL_URL cannot be read. Write it as smtp+tls://USER:PASSWORD@HOST:587, with any "
            "unusual characters percent-encoded."
        ) from None
    return {name: value for name, value in found.items() if value is not None}


def networks(name: str) -> list[str]:
    ranges = [part.strip() for part in os.environ.get(name, "").split(",") if part.strip()]
    for text in ranges:
        try:
            ipaddress.ip_network(text, strict=False)
        except ValueError:
            message = f"{name} must list addresses or ranges such as 10.0.0.0/8, not “{text}”."
            raise ImproperlyConfigured(message) from None
    return ranges
