"""Fetching is checking: a design is its creator's, in one organisation."""

from uuid import UUID

from django.db.models import QuerySet

from studio.accounts.models import Member
from studio.conversations.models import IDLE_DAYS, LIVE, Design
from studio.errors import Conflict, NotFound
from studio.lookups import Lookup

_own: Lookup[Design] = Lookup(lambda: QuerySet(Design), "pk", "organisation", "creator")
_locked: Lookup[Design] = Lookup(
    lambda: QuerySet(Design).select_for_update(), "pk", "organisation", "creator"
)


def designs_of(actor: Member) -> QuerySet[Design]:
    return Design.objects.filter(organisation=actor.organisation_id, creator=actor.user_id)


def access_design(actor: Member, design_id: UUID) -> Design:
    return _one(_own, actor, design_id)


def lock_design(actor: Member, design_id: UUID) -> Design:
    """The design as it is now, for changing. Call it inside a transaction."""
    design = _one(_locked, actor, design_id)
    actor.require_editor()
    return design


def require_idle(design: Design) -> None:
    if design.turns.filter(status__in=LIVE).exists():
        raise Conflict("Sayso is still working. Wait for it, or stop it.", code="turn_running")


def require_going(design: Design) -> None:
    if design.has_ended:
        message = f"This conversation ended after {IDLE_DAYS} idle days. Reopen it to go on."
        raise Conflict(message, code="ended")


def _one(among: Lookup[Design], actor: Member, design_id: UUID) -> Design:
    owner = {"organisation": actor.organisation_id, "creator": actor.user_id}
    design = among.find(pk=UUID(str(design_id)), **owner)
    if design is None:
        raise NotFound("There is no such design.")
    return design
