"""Finding imports. Every member of the organisation may look at them."""

from uuid import UUID

from django.db.models import QuerySet

from builder.records.imports.models import Import
from studio.accounts.models import Member
from studio.errors import NotFound


def list_imports(actor: Member) -> QuerySet[Import]:
    """Newest first."""
    mine = Import.objects.filter(organisation_id=actor.organisation_id)
    return mine.select_related("workspace", "author__user").defer("surveys").order_by("-pk")


def access_import(actor: Member, uid: UUID) -> Import:
    return _fetch(list_imports(actor), uid)


def lock_import(actor: Member, uid: UUID) -> Import:
    job = _fetch(list_imports(actor).select_for_update(of=["self"], no_key=True), uid)
    actor.require_editor()
    return job


def _fetch(among: QuerySet[Import], uid: UUID) -> Import:
    if job := among.filter(uid=uid).first():
        return job
    raise NotFound("There is no such import.")
