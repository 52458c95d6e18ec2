"""Signatures in the Standard Webhooks format, for which receivers have libraries."""

import hmac
from base64 import b64decode, b64encode
from secrets import token_bytes

from django.utils import timezone

PREFIX = "whsec_"


def new_secret() -> str:
    return PREFIX + b64encode(token_bytes(32)).decode()


def headers(secret: str, message_id: str, body: bytes) -> dict[str, str]:
    timestamp = int(timezone.now().timestamp())
    return {
        "webhook-id": message_id,
        "webhook-timestamp": str(timestamp),
        "webhook-signature": signature(secret, message_id, timestamp, body),
    }


def signature(secret: str, message_id: str, timestamp: int, body: bytes) -> str:
    signed = f"{message_id}.{timestamp}.".encode() + body
    digest = hmac.digest(b64decode(secret.removeprefix(PREFIX)), signed, "sha256")
    return f"v1,{b64encode(digest).decode()}"
