"""What the card's templates are given, by the template tags and by the editor's views alike."""

from typing import Any

from django.urls import reverse

from builder.records.plan import Plan
from builder.records.region import Region
from builder.workspaces.card.reading.card import Card, has_details
from studio.conversations.models import Design, Gate


def card_context(card: Card, *, heading: int = 2, titled: bool = True) -> dict[str, Any]:
    section = heading + 1 if titled else heading
    return {"card": card, "titled": titled, "title_level": heading, "section_level": section}


def editor_context(design: Design, gate: Gate) -> dict[str, Any]:
    plan = Plan.model_validate(gate.payload["plan"])
    card = Card(plan, Region.of(design.organisation), detailed=is_detailed(gate))
    return card_context(card) | {
        "gate": gate,
        "edit": reverse("plan-card", args=[design.pk]),
        "shown": f"gate={gate.pk}&version={gate.version}",
    }


def is_detailed(gate: Gate) -> bool:
    """A plan stays open to detail even after its author removes the last field."""
    payload = gate.payload
    return bool(payload.get("detailed")) or has_details(Plan.model_validate(payload["plan"]))
