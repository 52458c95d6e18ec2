"""What an agent's design keeps between turns."""

from typing import Any, Self

from pydantic import BaseModel

from studio.conversations.models import Design

BUILD = "build"


class State(BaseModel):
    @classmethod
    def of(cls, design: Design) -> Self:
        return cls.model_validate(design.memory)

    def as_json(self) -> dict[str, Any]:
        return self.model_dump(mode="json")

    def is_building(self, design: Design) -> bool:
        turn = design.current_turn
        return turn is not None and turn.move["intent"] == BUILD
