"""A line of the log, as text or as JSON, with the secrets taken out."""

import json
import logging
import re
from datetime import UTC, datetime
from typing import Any

from django.conf import settings
from django.http import HttpRequest

from studio.logs import trail
from studio.logs.requests import safe_path

OURS = ("builder", "catalog", "config", "sketch", "studio")
HIDDEN = "[hidden]"
# A URL keeps its scheme and host. The rest is a password or a webhook's key often enough.
URL = re.compile(r"\b([a-z][a-z0-9+]{1,15}://)(?:[^\s/]*@)?([^\s/?#'\"]*)([/?#][^\s'\"]*)?")
CREDENTIAL = re.compile(r"\b(Bearer |uri=)\S+")  # Daphne names a slow request by its `uri`.
SHORTEST_KEY = 12


class WorthWriting(logging.Filter):
    """Below WARNING, libraries write out whole addresses, headers and bodies."""

    def filter(self, record: logging.LogRecord) -> bool:
        return record.levelno >= logging.WARNING or record.name.partition(".")[0] in OURS


class Text(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        ids, message, error = _parts(self, record)
        marks = "".join(f" {name}={id}" for name, id in ids.items())
        line = f"{self.formatTime(record)} {record.levelname} {record.name}{marks}: {message}"
        return f"{line}\n{error}" if error else line


class Json(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        ids, message, error = _parts(self, record)
        line: dict[str, Any] = {
            "time": datetime.fromtimestamp(record.created, UTC).isoformat(timespec="milliseconds"),
            "level": record.levelname,
            "logger": record.name,
            "message": message,
            **ids,
            **getattr(record, "facts", {}),
        }
        return json.dumps(line | {"error": error} if error else line)


def _parts(formatter: logging.Formatter, record: logging.LogRecord) -> tuple[trail.Ids, str, str]:
    ids, here = trail.ids(), trail.current.get()
    # Django reports a failed response once it has left the middleware, and so its trail.
    request = here.request if here else getattr(record, "request", None)
    if not isinstance(request, HttpRequest):
        request = None
    if id := getattr(request, "id", None):
        ids = {"request_id": id} | ids
    error = formatter.formatException(record.exc_info) if record.exc_info else ""
    return ids, _cleaned(record.getMessage(), request), error and _cleaned(error, request)


def _cleaned(text: str, request: HttpRequest | None) -> str:
    if request is not None and (safe := safe_path(request)) != request.path:
        for path in {request.path, request.path.encode("unicode_escape").decode()}:
            text = text.replace(path, safe)
    text = URL.sub(lambda url: url[1] + url[2] + (f"/{HIDDEN}" if url[3] else ""), text)
    for key in (settings.SECRET_KEY, settings.ANTHROPIC_API_KEY, settings.OPENAI_API_KEY):
        if len(key) >= SHORTEST_KEY:
            text = text.replace(key, HIDDEN)
    return CREDENTIAL.sub(rf"\1{HIDDEN}", text)
