"""Meta's webhooks: the handshake, the signature, and which product a delivery is from."""

import hmac
import re
from collections.abc import Mapping

from django.utils.crypto import constant_time_compare

from builder.records.inbox.formats import messenger, whatsapp
from builder.records.inbox.formats.batch import Batch, Unsigned, load, part, parts, text
from builder.records.inbox.models import Inbox
from studio.errors import Forbidden, Invalid
from studio.outbound.secrets import unseal

MESSENGERS = {"page": "Facebook", "instagram": "Instagram"}


def challenge(inbox: Inbox, query: Mapping[str, str]) -> str:
    """What Meta wants back when someone gives it this address."""
    asked = query.get("hub.challenge", "")
    if query.get("hub.mode") != "subscribe" or not re.fullmatch(r"[\w.-]{1,200}", asked):
        raise Invalid("A verification needs hub.mode=subscribe and a hub.challenge.")
    if not constant_time_compare(query.get("hub.verify_token", ""), inbox.verify_token):
        raise Forbidden("The verify token is not this inbox’s.")
    return asked


def check(inbox: Inbox, headers: Mapping[str, str], body: bytes) -> None:
    sealed = filter(None, [inbox.sealed_app_secret, inbox.sealed_instagram_secret])
    if not (secrets := [unseal(each) for each in sealed]):
        raise Unsigned("No app secret is saved yet, so the signature cannot be checked.")
    if not (given := headers.get("X-Hub-Signature-256")):
        raise Unsigned("The header X-Hub-Signature-256 is missing.")
    digests = [hmac.digest(secret.encode(), body, "sha256").hex() for secret in secrets]
    if not any(constant_time_compare(given, f"sha256={digest}") for digest in digests):
        raise Unsigned("The signature does not match the app secret.")


def read(headers: Mapping[str, str], body: bytes) -> Batch:
    """What is not understood is ignored: Meta would repeat a refusal for days, then give up."""
    batch, sent = Batch(), load(body)
    for notification in parts(sent) or [part(sent)]:  # Instagram's examples come in a list.
        product = text(notification.get("object"))
        for entry in parts(notification.get("entry")):
            if product == "whatsapp_business_account":
                whatsapp.read_entry(entry, batch)
            elif product in MESSENGERS:
                messenger.read_entry(entry, MESSENGERS[product], batch)
            else:
                batch.ignored["other event"] += 1
    return batch
