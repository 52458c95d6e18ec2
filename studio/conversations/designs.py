"""Creating, renaming, stopping and deleting designs."""

import hashlib
import json

from django.db import transaction
from django.db.models import Exists, OuterRef, QuerySet, Subquery
from django.utils.text import Truncator

from studio import live
from studio.accounts.models import Member
from studio.conversations import events
from studio.conversations.access import designs_of, lock_design
from studio.conversations.admission import admit
from studio.conversations.endings import stop_turn
from studio.conversations.kinds import kind_of
from studio.conversations.models import LIVE, MAX_TITLE_LENGTH, Design, Gate, Turn
from studio.conversations.moves import MAX_MESSAGE_LENGTH, Move
from studio.engines import registry
from studio.errors import Conflict
from studio.references.uploads import delete_upload
from studio.text import clean_text


@transaction.atomic
def create_design(
    *, type: str, prompt: str, creation_key: str, actor: Member
) -> tuple[Design, bool]:
    """Return the design, and whether it is new. A prompt starts its first turn."""
    actor.require_editor()
    kind = kind_of(type)
    prompt = clean_text(prompt, what="The description", limit=MAX_MESSAGE_LENGTH, required=False)
    digest = hashlib.sha256(json.dumps([type, prompt]).encode()).hexdigest()
    opening = Truncator(" ".join(prompt.split())).chars(60)[:MAX_TITLE_LENGTH]
    design, created = Design.objects.get_or_create(
        organisation=actor.organisation,
        creator=actor.user,
        creation_key=clean_text(creation_key, what="creation_key", limit=200),
        defaults={
            "type": type,
            "title": opening or f"New {kind.label.lower()}",
            "creation_digest": digest,
            "engine": registry.configured().model_dump(),
        },
    )
    if design.creation_digest != digest:
        raise Conflict("This creation_key was already used for something else.", code="key_reused")
    if created:
        kind.set_up(design)
    if created and prompt:
        admit(design, Move(action="message", text=prompt), request_id="first", actor=actor)
        design.refresh_from_db()
    return design, created


@transaction.atomic
def rename_design(design: Design, title: str, *, actor: Member) -> None:
    design = lock_design(actor, design.pk)
    design.title = clean_text(" ".join(title.split()), what="The name", limit=MAX_TITLE_LENGTH)
    design.renamed = True
    design.save()


@transaction.atomic
def stop_design(design: Design, *, actor: Member) -> None:
    """Stop the live turn, and any that wait behind it."""
    for turn in lock_design(actor, design.pk).turns.filter(status__in=LIVE):
        stop_turn(turn)


@transaction.atomic
def delete_design(design: Design, *, actor: Member) -> None:
    """Delete the conversation and its references. What it built stays."""
    design = lock_design(actor, design.pk)
    for source in design.sources.select_related("upload"):
        delete_upload(source.upload)
    live.nudge(events.group_of(design.pk))
    design.delete()


def recent_designs(actor: Member) -> QuerySet[Design]:
    """Working ones first, each with `working`, `turn_status` and `gate_type`."""
    turns = Turn.objects.filter(design=OuterRef("pk"))
    gates = Gate.objects.filter(design=OuterRef("pk"), is_open=True)
    designs = designs_of(actor).annotate(
        working=Exists(turns.filter(status__in=LIVE)),
        turn_status=Subquery(turns.order_by("-number").values("status")[:1]),
        gate_type=Subquery(gates.values("type")[:1]),
    )
    return designs.order_by("-working", "-updated_at", "pk")


def handoff_path(design: Design) -> str:
    path = kind_of(design.type).result_path(design)
    if path is None:
        raise Conflict("This design has not built anything that can be opened.", code="not_built")
    return path
