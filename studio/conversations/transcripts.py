"""Designs with all that the API shows of them, read in the same few queries however many."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any
from uuid import UUID

from django.db.models import OuterRef, QuerySet, Subquery, prefetch_related_objects

from studio.conversations.kinds import kind_of
from studio.conversations.models import Design, Gate, Message, Source, Turn


@dataclass
class Transcript:
    design: Design
    turn: Turn | None = None
    gate: dict[str, Any] | None = None
    messages: list[dict[str, Any]] = field(default_factory=list)
    sources: list[Source] = field(default_factory=list)


def transcripts(designs: Sequence[Design]) -> list[Transcript]:
    found = {design.pk: Transcript(design) for design in designs}
    for type in {design.type for design in designs}:
        alike = [design for design in designs if design.type == type]
        prefetch_related_objects(alike, *kind_of(type).prefetch)
    for turn in _latest_turns(list(found)):
        found[turn.design_id].turn = turn
    sources = Source.objects.filter(design__in=found).defer("text").prefetch_related("upload")
    for source in sources:
        found[source.design_id].sources.append(source)

    blocks = {}
    for gate in Gate.objects.filter(design__in=found).defer("memo"):
        blocks[gate.pk] = gate.as_block()
        if gate.is_open:
            found[gate.design_id].gate = blocks[gate.pk]

    # Plain rows: a page's conversation runs to hundreds of messages, sent back with every phrase.
    columns = ("design", "role", "text", "gate", "answers", "turn__activities", "created_at")
    for row in Message.objects.filter(design__in=found).values_list(*columns):
        design_id, role, text, gate_id, answers, activities, created_at = row
        found[design_id].messages.append(
            {
                "role": role,
                "text": text,
                "block": {"type": "answers", "answers": answers}
                if answers
                else blocks.get(gate_id),
                "activities": activities if role == Message.Role.USER else [],
                "created_at": created_at,
            }
        )
    return list(found.values())


def _latest_turns(design_ids: list[UUID]) -> QuerySet[Turn]:
    newest_first = Turn.objects.order_by("-number")
    if len(design_ids) == 1:  # The usual case, which needs no subquery.
        return newest_first.filter(design=design_ids[0])[:1]
    latest = newest_first.filter(design=OuterRef("design")).values("number")
    return newest_first.filter(design__in=design_ids, number=Subquery(latest[:1]))
