"""What the planner is given, and what it hands back."""

from typing import Protocol

from pydantic import BaseModel

from builder.records.plan import Plan
from studio.conversations.questions import Answered


class Brief(BaseModel):
    text: str
    answers: list[Answered] = []
    notes: list[str] = []  # Later free text, oldest first.
    references: list[str] = []  # The text of uploaded files, which is untrusted.
    rounds: int = 0  # Question forms already asked.


class Proposal(BaseModel):
    plan: Plan
    reduced: bool = False
    detailed: bool = False
    notices: list[str] = []  # Plain sentences for the plan's card.
    basic: list[str] = []  # Tables whose design failed, and which have basic fields.


class Progress(Protocol):
    def note(self, text: str) -> None:
        """Tell the author, in plain words, what is being done."""

    def start(self, step_id: str, tool: str, label: str) -> None:
        """Open a row of the checklist."""

    def finish(self, step_id: str, ok: bool = True) -> None:
        """Close a row of the checklist."""
