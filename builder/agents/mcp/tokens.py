"""Connecting an assistant to one design. While it is connected, it is that design's engine."""

import secrets
import uuid
from dataclasses import dataclass
from uuid import UUID

from django.db import transaction
from django.utils import timezone

from builder.agents.design.live import keep
from builder.agents.design.state import CONNECT, State
from builder.agents.models import AssistantToken
from builder.agents.shapes.base import AGENT_TYPES
from studio.accounts.models import Member
from studio.accounts.tenancy import across_organisations
from studio.accounts.tokens import digest_of
from studio.conversations.access import access_design, lock_design, require_going
from studio.conversations.admission import admit
from studio.conversations.models import Design
from studio.conversations.moves import Move
from studio.errors import NotFound

PATH = "/mcp"


@dataclass(frozen=True)
class Holder:
    """Whom a token acts for, and the one design that it reaches."""

    actor: Member
    design_id: UUID
    type: str
    digest: str


def access_agent_design(actor: Member, design_id: UUID) -> Design:
    design = access_design(actor, design_id)
    if design.type not in AGENT_TYPES:
        raise NotFound("An assistant can be connected only to the design of an agent.")
    return design


@transaction.atomic
def connect(design: Design, *, actor: Member) -> str:
    """Return a new token, which replaces any other. This is the only time that it can be read."""
    design = lock_design(actor, design.pk)
    require_going(design)
    replaced, _ = AssistantToken.objects.filter(design=design).delete()
    secret = "sayso_mcp_" + secrets.token_urlsafe(32)
    AssistantToken.objects.create(
        design=design, digest=digest_of(secret), last_characters=secret[-4:]
    )
    if not replaced and design.open_gate is None:
        move = Move(action="intent", intent=CONNECT)
        admit(design, move, request_id=str(uuid.uuid4()), actor=actor)
    return secret


@transaction.atomic
def disconnect(design: Design, *, actor: Member) -> None:
    """The token stops working at once, and Sayso's own designer takes over again."""
    design = lock_design(actor, design.pk)
    revoked, _ = AssistantToken.objects.filter(design=design).delete()
    if revoked and (turn := design.latest_turn):
        state = State.of(design)
        state.end_assistants_build()
        state.waiting = False
        keep(design, state, turn)


def holder_of(authorization: str) -> Holder | None:
    scheme, _, secret = authorization.partition(" ")
    if scheme.lower() != "bearer":
        return None
    with across_organisations():
        tokens = AssistantToken.objects.filter(digest=digest_of(secret.strip()))
        token = tokens.select_related("design").first()
        if token is None:
            return None
        tokens.update(used_at=timezone.now())
        design = token.design
        seats = Member.objects.filter(organisation=design.organisation_id, user=design.creator_id)
        actor = seats.filter(user__is_active=True).select_related("user", "organisation").first()
    return Holder(actor, design.pk, design.type, token.digest) if actor else None
