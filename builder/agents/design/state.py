"""What an agent's design keeps between turns."""

from datetime import datetime
from typing import Any, Self

from django.utils import timezone
from pydantic import BaseModel

from builder.agents.building.receipts import Receipt
from builder.agents.difference import Change
from builder.agents.models import Agent
from builder.agents.planning.interface import Brief
from builder.agents.shapes.cases import Case
from builder.agents.shapes.config import Config
from builder.agents.shapes.overview import Overview
from studio.conversations.models import Design
from studio.conversations.moves import SKIP, Move

BUILD = "build"
OVERWRITE = "build_overwrite"
REVIEW = "review"
FIX = "fix"
CONNECT = "connect"


class Build(BaseModel):
    """A build that the author started. While it lasts, the overview cannot change."""

    overview_revision: int  # The one that they approved.
    start_revision: int  # Of the draft.
    overwrite: bool = False
    amended: Overview | None = None  # The overview with what is kept from the editor, if any.
    assistant_until: datetime | None = None  # Until then, a connected assistant may save.
    receipt: Receipt = Receipt(missing=["The build has not finished."])


class Failure(BaseModel):
    case: Case
    reasons: str


class State(BaseModel):
    brief: Brief | None = None  # Without its references, which the design holds itself.
    findings: str | None = None  # From the web, once it has been searched.
    read: list[str] = []  # The references that the overview has drawn on, by digest.
    failure: Failure | None = None  # What "Fix this" was pressed on.

    overview: Overview | None = None
    partial: Overview | None = None  # Shown while the first is written. It cannot be built.
    overview_revision: int = 0
    changes: list[Change] = []  # Those of the last edit.
    draft_seen: int = 1  # The revision of the draft that the overview accounts for.

    build: Build | None = None
    built: Config | None = None  # What the design last made, before the editor's changes.
    waiting: bool = False  # For a connected assistant to answer.

    @classmethod
    def of(cls, design: Design) -> Self:
        return cls.model_validate(design.memory)

    def as_json(self) -> dict[str, Any]:
        return self.model_dump(mode="json")

    @property
    def assistant_is_building(self) -> bool:
        until = self.build.assistant_until if self.build else None
        return until is not None and until > timezone.now()

    def is_building(self, design: Design) -> bool:
        turn = design.current_turn
        return self.assistant_is_building or bool(turn and builds(Move.model_validate(turn.move)))

    def is_out_of_date(self, agent: Agent) -> bool:
        return bool(self.overview and self.built) and self.draft_seen != agent.revision

    def receipt(self, agent: Agent) -> Receipt | None:
        """That of the last build, voided if anything that it rests on has changed."""
        if self.build is None:
            return None
        return self.build.receipt.as_it_stands(agent, self.overview_revision)

    def end_assistants_build(self) -> None:
        if self.build:
            self.build.assistant_until = None


def builds(move: Move) -> bool:
    """Whether the author asked for a draft to be saved."""
    return move.one_shot or move.intent in (BUILD, OVERWRITE, SKIP)
