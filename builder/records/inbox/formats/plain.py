"""One message as plain JSON, signed in the Standard Webhooks format."""

import re
from collections.abc import Mapping
from datetime import datetime
from typing import Any

from django.utils import timezone
from django.utils.crypto import constant_time_compare

from builder.records.defaults import SOURCES
from builder.records.inbox.formats.batch import Batch, Unsigned, identifier, line, load, text
from builder.records.inbox.limits import CLOCK_TOLERANCE, MAX_ID
from builder.records.inbox.models import Inbox, Message
from studio.errors import Invalid
from studio.outbound import signing
from studio.outbound.secrets import unseal

HEADERS = ("webhook-id", "webhook-timestamp", "webhook-signature")
SOURCE = re.compile(r"[A-Za-z0-9_-]{1,40}")  # No colon, which ends it in a provider id.
SPELLINGS = {source.lower(): source for source in SOURCES} | {"messenger": "Facebook"}
LONGEST_EMAIL = 320


def check(inbox: Inbox, headers: Mapping[str, str], body: bytes) -> None:
    if not inbox.sealed_signing_secret:
        raise Unsigned("No signing secret is made yet, so the signature cannot be checked.")
    for name in HEADERS:
        if not headers.get(name):
            raise Unsigned(f"The header {name} is missing.")
    id, timestamp, given = (headers[name] for name in HEADERS)
    if not re.fullmatch("[0-9]{1,11}", timestamp):
        raise Unsigned("The header webhook-timestamp must be in whole seconds since 1970.")
    expected = signing.signature(unseal(inbox.sealed_signing_secret), id, int(timestamp), body)
    if not any(constant_time_compare(each, expected) for each in given.split()):
        raise Unsigned("The signature does not match the signing secret.")
    if abs(timezone.now().timestamp() - int(timestamp)) > CLOCK_TOLERANCE.total_seconds():
        raise Unsigned(
            f"The header webhook-timestamp is over {CLOCK_TOLERANCE.seconds // 60} minutes from "
            "this server’s clock. Sign each attempt afresh."
        )


def read(headers: Mapping[str, str], body: bytes) -> Batch:
    """Refusals quote no value, as they go into the log."""
    if not isinstance(sent := load(body), dict):
        raise Invalid("The body must be one JSON object.")
    if not SOURCE.fullmatch(source := text(sent.get("source"))):
        raise Invalid("“source” must be a name such as TikTok: 1 to 40 letters, digits, - or _.")
    if not (sender := identifier(sent.get("sender_id"))):
        raise Invalid(f"“sender_id” must be one line of text, of 1 to {MAX_ID} characters.")
    for key in ("text", "name", "phone", "email", "account"):
        if isinstance(sent.get(key), dict | list | bool):
            raise Invalid(f"“{key}” must be text.")
    source = SPELLINGS.get(source.lower(), source)
    message = Message(
        source=source,
        provider_id=f"{source.lower()}:{sender}",
        name=line(sent.get("name")),
        phone=line(sent.get("phone")),
        email=line(sent.get("email"), LONGEST_EMAIL),
        account=line(sent.get("account")),
        text=text(sent.get("text")),
        sent_at=_time(sent.get("sent_at")),
    )
    return Batch([(f"plain {message.provider_id} {headers['webhook-id']}", message)])


def _time(given: Any) -> datetime:
    now = timezone.now()
    if given in (None, ""):
        return now
    try:
        time = datetime.fromisoformat(given)
        if time.year >= 1970:
            return min(now, time if time.tzinfo else timezone.make_aware(time))
    except (TypeError, ValueError, OverflowError):
        pass
    raise Invalid("“sent_at” must be a time such as 2026-03-01T09:30:00Z.")
