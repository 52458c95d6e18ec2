"""What an author can do in a conversation. Each move starts one turn."""

from typing import Any, Literal, get_args
from uuid import UUID

from pydantic import BaseModel, Field

from studio.questions import Answer, Answered

MAX_MESSAGE_LENGTH = 20_000
RETRY = "retry"
SKIP = "skip"

Action = Literal["message", "answers", "confirm", "reject", "intent"]
ACTIONS = get_args(Action)


class Move(BaseModel):
    action: Action
    text: str = ""
    intent: str = ""
    one_shot: bool = False  # Build from this message alone, asking nothing.
    answered: list[Answered] = []  # Filled in on admission, in the server's wording.

    # Checked on admission, and not kept.
    gate_id: UUID | None = Field(default=None, exclude=True)
    gate_version: int | None = Field(default=None, exclude=True)
    design_revision: int | None = Field(default=None, exclude=True)
    answers: list[Answer] = Field(default=[], exclude=True)
    plan: Any = Field(default=None, exclude=True)

    @property
    def name(self) -> str:
        return self.intent or self.action
