"""Where a business design stands, for its page and for the API."""

from dataclasses import dataclass
from typing import Any

from django.urls import reverse

from builder.records import outside
from sketch.business import replies
from sketch.business.building import RETRIES
from sketch.business.memory import Blueprint, Memory
from sketch.business.parts import Parts
from sketch.business.reading.clauses import Part
from sketch.publishing.actions import standing_of
from studio.errors import Invalid


@dataclass(frozen=True)
class Card:
    part: Part
    noun: str
    state: str  # "built", "failed", "deleted", or "waiting" to be built.
    error: str
    retry: str  # The intent that builds it, if one applies.

    @property
    def retry_label(self) -> str:
        return f"Build the {self.noun}{'' if self.state == 'waiting' else ' again'}"


def describe(memory: Memory) -> dict[str, Any]:
    parts = Parts.of(memory)
    path = parts.page and standing_of(parts.page).path
    return {
        "workspace_id": parts.workspace and str(parts.workspace.pk),
        "agent_id": parts.agent and str(parts.agent.pk),
        "page_id": parts.page and str(parts.page.design_id),
        "page_url": path,
        "parts": {
            card.part: {"state": card.state, "error": card.error or None}
            for card in _cards(memory, parts)
        },
    }


def review_context(blueprint: Blueprint) -> dict[str, Any]:
    context = {
        "blueprint": blueprint,
        "going_public": replies.going_public(blueprint),
        "approval": "Approve and publish" if len(blueprint.parts) > 1 else "Approve and build",
    }
    try:
        inbox = blueprint.inbox()
    except Invalid as refusal:
        return context | {"trouble": refusal.message}
    passed_on = blueprint.outline and replies.passed_on(blueprint.outline.passed_on)
    return context | {"inbox": inbox, "overview": blueprint.agent(inbox), "passed_on": passed_on}


def built_context(memory: Memory) -> dict[str, Any]:
    parts = Parts.of(memory)
    cards = {card.part: card for card in _cards(memory, parts)}
    standing = parts.page and standing_of(parts.page)
    return {
        "built": parts,
        "cards": [cards[part] for part in ("page", "agent", "tables") if part in cards],
        "missing": replies.missing([part for part in cards if cards[part].state != "built"]),
        "page_path": standing and standing.path,
        **_board(memory),
    }


def _cards(memory: Memory, parts: Parts) -> list[Card]:
    made = {"tables": memory.workspace_id, "agent": memory.agent_id, "page": memory.page_id}
    intents = {part: intent for intent, part in RETRIES.items() if parts.workspace}
    cards = []
    for part in memory.approved.parts if memory.approved else []:
        error = memory.failures.get(part, "")
        missing = "failed" if error else "deleted" if made[part] else "waiting"
        state, retry = ("built", "") if parts.has(part) else (missing, intents.get(part, ""))
        cards.append(Card(part, replies.NOUNS[part], state, error, retry))
    return cards


def _board(memory: Memory) -> dict[str, str]:
    assert memory.workspace_id and memory.inbox
    try:
        table = outside.find_table(memory.workspace_id, memory.inbox.table)
    except outside.Gone:
        return {}
    path = reverse("table", args=[table.workspace_id, table.slug])
    boards = [f"?view={view.id}" for view in table.views if view.type == "kanban"]
    return {"inbox_name": table.name, "board": path + next(iter(boards), "")}
