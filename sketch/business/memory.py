"""What a business design keeps between turns, and how its plan travels in a gate."""

from typing import Any
from uuid import UUID

from pydantic import BaseModel

from builder.agents.shapes.overview import Overview
from builder.workspaces.memory import plan_gate, proposal_at
from builder.workspaces.planning import Brief, Proposal
from sketch.business.planning.assistant import NOT_BUILT, Outline, equipped
from sketch.business.planning.intake import Ids, Inbox, Intake, drafted_inbox
from sketch.business.planning.page import Sketch, connected
from sketch.business.reading.clauses import Part
from sketch.content import ChatButton, Content
from studio.conversations.models import Design, Gate
from studio.conversations.run import NewGate


class Blueprint(BaseModel):
    """All three parts, before any is built."""

    proposal: Proposal
    intake: Intake
    sketch: Sketch  # Kept even if no page is wanted, as the assistant's facts are read off it.
    has_page: bool
    outline: Outline | None  # None if no assistant is wanted.

    @property
    def parts(self) -> list[Part]:
        parts: list[Part] = ["tables", "agent", "page"]  # Each needs those before it.
        wanted = {"tables": True, "agent": self.outline is not None, "page": self.has_page}
        return [part for part in parts if wanted[part]]

    def inbox(self) -> Inbox:
        return drafted_inbox(self.intake, self.proposal.plan)

    def page(self, inbox: Inbox) -> Content | None:
        chat = ChatButton(agent=NOT_BUILT, button="Chat") if self.outline else None
        return connected(self.sketch, inbox, chat) if self.has_page else None

    def agent(self, inbox: Inbox) -> Overview | None:
        return equipped(self.outline, self.sketch, inbox) if self.outline else None


class Memory(BaseModel):
    brief: Brief | None = None
    declined: Blueprint | None = None
    approved: Blueprint | None = None  # From the moment that its workspace is built.
    inbox: Ids | None = None
    workspace_id: UUID | None = None
    agent_id: UUID | None = None
    page_id: UUID | None = None  # Of the page's design.
    failures: dict[Part, str] = {}

    @classmethod
    def of(cls, design: Design) -> "Memory":
        return cls.model_validate(design.memory)

    def as_json(self) -> dict[str, Any]:
        return self.model_dump(mode="json")


def review_gate(blueprint: Blueprint) -> NewGate:
    """A workspace's gate, so that the plan's card can edit it, with the other parts beside it."""
    gate = plan_gate(blueprint.proposal)
    memo = gate.memo | {"business": blueprint.model_dump(mode="json", exclude={"proposal"})}
    return NewGate(gate.type, gate.payload | _shown(blueprint), memo)


def blueprint_at(gate: Gate) -> Blueprint:
    return Blueprint(proposal=proposal_at(gate), **gate.memo["business"])


def _shown(blueprint: Blueprint) -> dict[str, Any]:
    inbox = blueprint.inbox()
    content, overview = blueprint.page(inbox), blueprint.agent(inbox)
    style = blueprint.sketch.style.model_dump(mode="json")
    return {
        "page": content and {"content": content.model_dump(mode="json"), "style": style},
        "agent": overview and overview.model_dump(mode="json"),
        "goes_public": blueprint.parts[1:],
    }
