"""The interface that each provider implements."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Literal, Protocol

from pydantic import BaseModel

Tier = Literal["strong", "fast"]


@dataclass(frozen=True)
class Request:
    """One small question. The fixed parts come first, so that providers can cache them."""

    model: str
    instruction: str
    examples: Sequence[tuple[str, str]]  # What was asked, and the JSON that answered it.
    text: str
    schema: type[BaseModel]
    max_tokens: int  # Room for the answer; an adapter adds whatever its model needs to think.
    attempt: int = 0  # Above 0, the last answer was of no use: vary this one, if possible.
    checkpoint: Callable[[], None] = lambda: None  # Call it while waiting; it raises to stop.


@dataclass(frozen=True)
class Reply:
    text: str
    input_tokens: int
    output_tokens: int
    cut_off: bool = False


class Engine(Protocol):
    name: str
    concurrency: int  # How many requests are worth sending at once.

    def complete(self, request: Request) -> Reply:
        """Ask once. Raises an `EngineError`, or whatever `request.checkpoint` raises."""
        ...
