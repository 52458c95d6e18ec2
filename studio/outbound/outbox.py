"""Queueing webhooks and mail. They are saved with the caller's change, and leave after it."""

import json
from collections.abc import Mapping, Sequence
from typing import Any

from django.conf import settings
from django.core.exceptions import ValidationError
from django.core.serializers.json import DjangoJSONEncoder
from django.core.validators import validate_email
from django.utils import timezone

from studio.errors import Invalid
from studio.outbound.models import Delivery, Kind, Status
from studio.outbound.senders import NO_MAIL
from studio.outbound.tasks import start
from studio.text import quoted

MAX_RECIPIENTS = 10
MAX_SUBJECT = 200


def queue_webhook(
    url: str, payload: Mapping[str, Any], *, sealed_secret: str, about: str = ""
) -> Delivery:
    """Each attempt checks the address, so one that is refused fails there and not the caller."""
    return _queue(
        kind=Kind.WEBHOOK,
        address=url,
        body=json.dumps(payload, cls=DjangoJSONEncoder, separators=(",", ":")),
        sealed_secret=sealed_secret,
        about=about,
    )


def queue_email(to: Sequence[str], subject: str, body: str, *, about: str = "") -> Delivery:
    if not settings.MAIL_IS_SET_UP:
        raise Invalid(NO_MAIL)
    if not to:
        raise Invalid("There is no email address to send it to.")
    check_recipients(to)
    one_line = " ".join("".join(c if c.isprintable() else " " for c in subject).split())
    return _queue(
        kind=Kind.EMAIL,
        address="\n".join(to),
        subject=one_line[:MAX_SUBJECT],
        body=body,
        about=about,
    )


def check_recipients(to: Sequence[str]) -> None:
    if len(to) > MAX_RECIPIENTS:
        raise Invalid(f"There are {len(to):,} addresses; the limit is {MAX_RECIPIENTS}.")
    for address in to:
        try:
            validate_email(address if address.isprintable() else "")
        except ValidationError:
            raise Invalid(f"{quoted(address)} is not an email address.") from None


def send_again(delivery: Delivery) -> None:
    """Start over with one that failed, at its present address. Asking twice sends it once."""
    failed = Delivery.objects.filter(pk=delivery.pk, status=Status.FAILED)
    target = {"address": delivery.address, "sealed_secret": delivery.sealed_secret}
    if failed.update(status=Status.WAITING, attempts=0, due_at=timezone.now(), **target):
        start(delivery.pk)


def _queue(**columns: str) -> Delivery:
    delivery = Delivery.objects.create(**columns)
    start(delivery.pk)
    return delivery
