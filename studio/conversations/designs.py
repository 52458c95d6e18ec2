"""Creating, renaming, stopping and deleting designs."""

import hashlib
import json
from collections.abc import Sequence

from django.core.files.uploadedfile import UploadedFile
from django.db import transaction
from django.db.models import Exists, OuterRef, QuerySet, Subquery
from django.utils.text import Truncator

from studio import live
from studio.accounts.models import Member
from studio.conversations import events
from studio.conversations.access import designs_of, lock_design
from studio.conversations.admission import admit
from studio.conversations.choosing import AUTO, choose_kind
from studio.conversations.endings import stop_turn
from studio.conversations.kinds import kind_of
from studio.conversations.models import LIVE, MAX_TITLE_LENGTH, Design, Gate, Source, Turn
from studio.conversations.moves import MAX_MESSAGE_LENGTH, Move
from studio.conversations.offering import require_offered
from studio.conversations.sources import keep_sources
from studio.engines import registry
from studio.errors import Conflict, Invalid
from studio.references.contents import read_content
from studio.references.uploads import delete_upload
from studio.text import clean_text


def create_design(
    *,
    type: str,
    prompt: str,
    creation_key: str,
    actor: Member,
    one_shot: bool = False,
    files: Sequence[UploadedFile] = (),
) -> tuple[Design, bool]:
    """Return the design, and whether it is new. A prompt starts its first turn."""
    actor.require_editor()
    prompt = clean_text(prompt, what="The description", limit=MAX_MESSAGE_LENGTH, required=False)
    kind = choose_kind(prompt) if type == AUTO else kind_of(type)
    require_offered(kind.type)
    if one_shot and not (prompt and (kind.offers_one_shot or type == AUTO)):
        raise Invalid("Only an agent can be built without questions, and it needs a description.")
    contents = [read_content(file) for file in files]
    asked = [type, prompt, True] if one_shot else [type, prompt]
    digest = hashlib.sha256(json.dumps(asked).encode()).hexdigest()
    opening = Truncator(" ".join(prompt.split())).chars(60)[:MAX_TITLE_LENGTH]
    with transaction.atomic():
        design, created = Design.objects.get_or_create(
            organisation=actor.organisation,
            creator=actor.user,
            creation_key=clean_text(creation_key, what="creation_key", limit=200),
            defaults={
                "type": kind.type,
                "type_was_chosen": type == AUTO,
                "title": opening or f"New {kind.label.lower()}",
                "creation_digest": digest,
                "engine": registry.configured().model_dump(),
            },
        )
        if design.creation_digest != digest:
            message = "This creation_key was already used for something else."
            raise Conflict(message, code="key_reused")
        if not created:
            return design, False
        kind.set_up(design)
        keep_sources(design, list(zip(files, contents, strict=True)), actor=actor)
        if prompt:
            first = Move(action="message", text=prompt, one_shot=one_shot and kind.offers_one_shot)
            admit(design, first, request_id="first", actor=actor)
            design.refresh_from_db()
    return design, True


@transaction.atomic
def change_type(design: Design, type: str, *, actor: Member) -> Design:
    """Start again from the same brief. The old design goes, unless more than that was put in."""
    design, kind = lock_design(actor, design.pk), kind_of(type)
    first = design.turns.first()
    if first is None or type == design.type:
        raise Conflict("There is no brief to start another type of design from.", code="no_brief")
    move = Move.model_validate(first.move)
    fresh, _ = create_design(
        type=type,
        prompt=move.text,
        creation_key=f"{design.pk}/{type}",
        one_shot=move.one_shot and kind.offers_one_shot,
        actor=actor,
    )
    if design.turns.count() == 1:
        design.sources.update(design=fresh, state=Source.State.READY)
        delete_design(design, actor=actor)
    return fresh


@transaction.atomic
def reopen_design(design: Design, *, actor: Member) -> None:
    """Let a conversation that ended for lack of use go on."""
    lock_design(actor, design.pk).save(update_fields=["updated_at"])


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
    kind_of(design.type).discard(design)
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
