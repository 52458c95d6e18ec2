"""One attempt at one delivery. Each raises `CallFailed`."""

from smtplib import SMTPRecipientsRefused, SMTPResponseException

from django.conf import settings
from django.core.mail import EmailMessage
from django.core.mail.utils import DNS_NAME

from studio.outbound import calls, secrets, signing
from studio.outbound.calls import CallFailed
from studio.outbound.models import Delivery

NO_MAIL = "Mail is not set up on this server. Whoever runs it can set EMAIL_URL."


def send_webhook(delivery: Delivery) -> None:
    try:
        secret = secrets.unseal(delivery.sealed_secret)
    except secrets.Unreadable as refusal:
        raise CallFailed(refusal.message, False) from None
    body = delivery.body.encode()
    headers = signing.headers(secret, f"msg_{delivery.pk.hex}", body)
    headers["Content-Type"] = "application/json"
    status = calls.call("POST", delivery.address, headers=headers, body=body, max_bytes=None).status
    if 300 <= status < 400:
        raise CallFailed(f"It answered {status}, a redirect. Give the address it leads to.", False)
    if not 200 <= status < 300:
        raise CallFailed(f"It answered {status}.", retryable=status != 410)


def send_email(delivery: Delivery) -> None:
    if not settings.MAIL_IS_SET_UP:
        raise CallFailed(NO_MAIL, False)
    # The same id on every attempt lets a mailbox drop a repeat.
    headers = {"Message-ID": f"<{delivery.pk.hex}@{DNS_NAME}>", "Auto-Submitted": "auto-generated"}
    to = delivery.address.split("\n")
    try:
        EmailMessage(delivery.subject, delivery.body, to=to, headers=headers).send()
    except SMTPRecipientsRefused as error:
        for_now = any(code < 500 for code, _ in error.recipients.values())
        raise CallFailed("The mail server refused the address.", for_now) from None
    except SMTPResponseException as error:
        code = error.smtp_code
        raise CallFailed(f"The mail server answered {code}.", code < 500) from None
    except OSError:
        raise CallFailed("The mail server could not be reached.", True) from None
    except ValueError:
        raise CallFailed("An address cannot be written in an email.", False) from None
