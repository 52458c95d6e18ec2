"""Tokens in which the organisation's own site vouches for a customer who has signed in there."""

import secrets
from contextlib import suppress
from datetime import timedelta
from typing import Any

import jwt
from django.db import transaction
from django.db.models import Q, QuerySet
from django.utils import timezone

from builder.agents.shapes.config import Config
from builder.agents.verifying.methods import require_method
from builder.agents.verifying.models import SigningSecret
from studio.accounts.models import Member, Organisation
from studio.errors import Invalid
from studio.outbound.secrets import Unreadable, seal, unseal

OVERLAP = timedelta(hours=24)
LONGEST_LIFE = timedelta(hours=24)
CLOCK_SKEW = timedelta(seconds=30)
MAX_SUBJECT = 254


class BadToken(Invalid):
    code = "bad_identity_token"


def working_secrets() -> QuerySet[SigningSecret]:
    return SigningSecret.objects.filter(Q(retires_at=None) | Q(retires_at__gt=timezone.now()))


@transaction.atomic
def rotate_secret(*, actor: Member, overlap: bool = True) -> str:
    """The new secret, which is never shown again. The overlap gives the site time to switch."""
    actor.require_owner()
    Organisation.objects.select_for_update().get(pk=actor.organisation_id)
    if overlap:
        SigningSecret.objects.filter(retires_at=None).update(retires_at=timezone.now() + OVERLAP)
    else:
        SigningSecret.objects.all().delete()
    secret = secrets.token_urlsafe(32)
    SigningSecret.objects.create(sealed=seal(secret))
    return secret


def subject_of(token: str, config: Config) -> str:
    """Whom the token vouches for."""
    require_method(config, "signed_token")
    claims = _claims(token)
    subject, expiry = claims["sub"], claims["exp"]
    if not (subject.strip() and len(subject) <= MAX_SUBJECT and subject.isprintable()):
        raise BadToken(f"The identity token's sub must be one line of 1 to {MAX_SUBJECT} letters.")
    if int(expiry) > (timezone.now() + LONGEST_LIFE + CLOCK_SKEW).timestamp():
        raise BadToken("The identity token's exp must be within 24 hours, counted in seconds.")
    return str(subject)


def _claims(token: str) -> dict[str, Any]:
    try:
        for secret in working_secrets():
            with suppress(jwt.InvalidSignatureError, Unreadable):
                return jwt.decode(
                    token,
                    unseal(secret.sealed),
                    algorithms=["HS256"],
                    leeway=CLOCK_SKEW,
                    options={"require": ["exp", "sub"], "verify_aud": False},
                )
    except jwt.ExpiredSignatureError:
        raise BadToken("Your sign-in has expired. Reload the page, or sign in again.") from None
    except jwt.MissingRequiredClaimError as error:
        raise BadToken(f"The identity token has no {error.claim}.") from None
    except jwt.ImmatureSignatureError:
        raise BadToken("The identity token is not valid yet. Check the site's clock.") from None
    except (jwt.PyJWTError, ValueError, TypeError, OverflowError):
        raise BadToken(
            "The identity token must be a JWT signed with HS256, whose sub is text."
        ) from None
    raise BadToken("The identity token was not signed with this organisation's secret.")
