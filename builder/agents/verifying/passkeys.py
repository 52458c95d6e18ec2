"""Creating a passkey, and proving who you are with one. The first never does the second."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import webauthn
from django.db import IntegrityError, transaction
from django.utils import timezone
from django.utils.crypto import salted_hmac
from webauthn.helpers import (
    bytes_to_base64url,
    options_to_json_dict,
    parse_authentication_credential_json,
    structs,
)
from webauthn.helpers.exceptions import WebAuthnException

from builder.agents.runtime.models import Conversation
from builder.agents.verifying import challenges, codes
from builder.agents.verifying.methods import Site, require_method
from builder.agents.verifying.models import Passkey
from studio.errors import Conflict, Invalid

JSON = dict[str, Any]

MAX_PASSKEYS = 10  # For one address. Another replaces the oldest.
MAX_ID_BYTES = 1_023
TIMEOUT_MS = int(challenges.LIFE.total_seconds() * 1_000)
WITH_PIN_OR_BIOMETRICS = structs.UserVerificationRequirement.REQUIRED


class Rejected(Invalid):
    code = "passkey_rejected"


def require_passkeys(conversation: Conversation, site: Site) -> None:
    require_method(conversation.config, "passkey")
    if site.passkey_obstacle:
        raise Conflict(site.passkey_obstacle, code="no_passkeys_here")


def begin_enrolling(conversation: Conversation, entered: str, site: Site) -> JSON:
    """The options for `navigator.credentials.create`, in return for the emailed code."""
    require_passkeys(conversation, site)
    code, organisation = codes.check_code(conversation, entered), conversation.organisation
    # The same for the same customer, so that a device replaces its earlier passkey.
    handle = salted_hmac(__name__, f"{organisation.pk}:{code.email}", algorithm="sha256")
    options = webauthn.generate_registration_options(
        rp_id=site.host,
        rp_name=organisation.name,
        user_id=handle.digest(),
        user_name=f"{code.email} ({organisation.name})",  # One host may serve many.
        challenge=challenges.issue(conversation, code),
        timeout=TIMEOUT_MS,
        authenticator_selection=structs.AuthenticatorSelectionCriteria(
            resident_key=structs.ResidentKeyRequirement.REQUIRED,
            user_verification=WITH_PIN_OR_BIOMETRICS,
        ),
    )
    return options_to_json_dict(options)


def finish_enrolling(conversation: Conversation, credential: JSON, site: Site) -> Passkey:
    challenge = challenges.use_up(conversation, enrolling=True)
    code = challenge.code
    assert code is not None
    with _or_rejected(), transaction.atomic():
        made = webauthn.verify_registration_response(
            credential=credential,
            expected_challenge=bytes(challenge.value),
            expected_rp_id=site.host,
            expected_origin=site.origin,
            require_user_verification=True,
        )
        if len(made.credential_id) > MAX_ID_BYTES:
            raise Rejected(f"A passkey's id can have {MAX_ID_BYTES:,} bytes at most.")
        passkey = Passkey.objects.create(
            email=code.email,
            credential_id=bytes_to_base64url(made.credential_id),
            public_key=made.credential_public_key,
            sign_count=made.sign_count,
            consented_at=code.consented_at,
        )
        for oldest in Passkey.objects.filter(email=code.email)[MAX_PASSKEYS:]:
            oldest.delete()
        code.delete()
    return passkey


def begin_proving(conversation: Conversation, site: Site) -> JSON:
    """The options for `navigator.credentials.get`. They do not tell who has a passkey."""
    require_passkeys(conversation, site)
    options = webauthn.generate_authentication_options(
        rp_id=site.host,
        challenge=challenges.issue(conversation),
        timeout=TIMEOUT_MS,
        user_verification=WITH_PIN_OR_BIOMETRICS,
    )
    return options_to_json_dict(options)


def finish_proving(conversation: Conversation, credential: JSON, site: Site) -> str:
    """The email address that the passkey was created for."""
    challenge = challenges.use_up(conversation, enrolling=False)
    with _or_rejected(), transaction.atomic():
        answer = parse_authentication_credential_json(credential)
        known = Passkey.objects.filter(credential_id=bytes_to_base64url(answer.raw_id))
        passkey = known.select_for_update().first()
        if passkey is None:
            raise Rejected("That passkey is not known here. Choose another, or create a new one.")
        proof = webauthn.verify_authentication_response(
            credential=answer,
            expected_challenge=bytes(challenge.value),
            expected_rp_id=site.host,
            expected_origin=site.origin,
            credential_public_key=bytes(passkey.public_key),
            credential_current_sign_count=passkey.sign_count,
            require_user_verification=True,
        )
        known.update(sign_count=proof.new_sign_count, used_at=timezone.now())
    return passkey.email


@contextmanager
def _or_rejected() -> Iterator[None]:
    """The library lets some malformed answers through as plain Python errors."""
    try:
        yield
    except (WebAuthnException, IntegrityError, ValueError, TypeError, LookupError):
        raise Rejected(
            "The passkey was not accepted. It must be unlocked with a PIN, fingerprint or face."
        ) from None
