"""The emailed code that comes before a new passkey."""

import logging
import secrets
from datetime import timedelta

from django.conf import settings
from django.db import transaction
from django.db.models import F
from django.utils import timezone
from django.utils.crypto import constant_time_compare, salted_hmac

from builder.agents.runtime.models import Conversation
from builder.agents.verifying.methods import require_method
from builder.agents.verifying.models import Code
from studio.errors import Conflict, Forbidden, Invalid, Refusal
from studio.outbound.calls import CallFailed
from studio.outbound.models import Delivery
from studio.outbound.outbox import check_recipients
from studio.outbound.senders import send_email
from studio.text import clean_text

logger = logging.getLogger(__name__)

MINUTES = 10
MAX_TRIES = 5
NO_MAIL = "A new passkey needs an emailed code, and this service cannot send email yet."
LETTER = """{code} is your code to create a passkey for {name}.

Enter it within {minutes} minutes, in the chat where you asked for it. Give it to nobody.
If you did not ask for it, there is nothing that you need to do.
"""


class NotSent(Refusal):
    status = 503
    code = "code_not_sent"


def checked_address(conversation: Conversation, email: str, *, consent: bool) -> str:
    """The address as it is kept, if a code may be sent to it."""
    if not require_method(conversation.config, "passkey").enrolment:
        raise Forbidden("New passkeys cannot be created here.", code="no_enrolment")
    if not settings.MAIL_IS_SET_UP:
        raise Conflict(NO_MAIL, code="no_mail")
    if not consent:
        raise Invalid("A passkey is created only if you agree to it.", code="no_consent")
    email = clean_text(email.lower(), what="The email address", limit=254)
    check_recipients([email])
    return email


def send_code(conversation: Conversation, email: str, *, consent: bool) -> None:
    """It replaces any earlier code, and whatever that one allowed."""
    email = checked_address(conversation, email, consent=consent)
    code, now = f"{secrets.randbelow(10**6):06}", timezone.now()
    with transaction.atomic():
        Conversation.objects.select_for_update().get(pk=conversation.pk)
        Code.objects.filter(conversation=conversation).delete()
        Code.objects.create(
            conversation=conversation,
            email=email,
            digest=_digest(conversation, code),
            consented_at=now,
            expires_at=now + timedelta(minutes=MINUTES),
        )
    name = " ".join(conversation.organisation.name.split())
    body = LETTER.format(code=code, name=name, minutes=MINUTES)
    try:  # Not through the outbox, which would store the code, and might send it hours late.
        send_email(Delivery(address=email, subject=f"Your code for {name}", body=body))
    except CallFailed as failure:
        logger.warning("A customer's code was not sent. %s", failure.message)
        raise NotSent("The code could not be sent. Check the address, or try later.") from None


def check_code(conversation: Conversation, entered: str) -> Code:
    """Call it outside a transaction, so that a wrong try stays counted."""
    usable = Code.objects.filter(
        conversation=conversation, expires_at__gt=timezone.now(), tries__lt=MAX_TRIES
    )
    code = usable.first()
    if code is None or not usable.filter(pk=code.pk).update(tries=F("tries") + 1):
        raise Invalid(
            f"A code lasts for {MINUTES} minutes and {MAX_TRIES} tries. Ask for a new one.",
            code="code_expired",
        )
    digits = "".join(filter(str.isdecimal, entered))
    if not constant_time_compare(code.digest, _digest(conversation, digits)):
        left = MAX_TRIES - code.tries - 1
        raise Invalid(f"That is not the code. Tries left: {left}.", code="wrong_code")
    return code


def _digest(conversation: Conversation, code: str) -> str:
    """Keyed, as a plain hash of six digits would hide nothing."""
    return salted_hmac(__name__, f"{conversation.pk}:{code}", algorithm="sha256").hexdigest()
