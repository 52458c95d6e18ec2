"""One step of a conversation in which the model may call tools."""

import json
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, Literal

from studio.engines.providers.schemas import Schema
from studio.engines.seam import Reply


@dataclass(frozen=True)
class Offer:
    """A tool. Its schema is not strict, which has tight limits: check the arguments yourself."""

    name: str
    description: str
    parameters: Schema


@dataclass(frozen=True)
class Call:
    id: str
    name: str
    arguments: dict[str, Any]


@dataclass(frozen=True, kw_only=True)
class Step(Reply):
    calls: Sequence[Call]
    items: Sequence[Any]  # As the provider sent them, thinking included, to be sent back as is.


@dataclass(frozen=True)
class Round:
    """A step that was taken, and the answer to each of its calls."""

    step: Step
    answers: Sequence[str]

    def pairs(self) -> list[tuple[Call, str]]:
        return list(zip(self.step.calls, self.answers, strict=True))


@dataclass(frozen=True)
class Talk:
    """Between rounds only `rounds` may change: providers tie their thinking to all before it."""

    model: str
    instruction: str
    offers: Sequence[Offer]
    turns: Sequence[tuple[Literal["user", "assistant"], str]]  # It ends with the user's.
    rounds: Sequence[Round] = ()
    max_tokens: int = 600
    checkpoint: Callable[[], None] = lambda: None

    def messages(self) -> list[Any]:
        """Starting with the user's and taking turns, as some providers insist."""
        messages = [{"role": "user", "content": ""}]
        for role, text in self.turns:
            if role != messages[-1]["role"]:
                messages.append({"role": role, "content": ""})
            messages[-1]["content"] = f"{messages[-1]['content']}\n{text}".strip()
        return [message | {"content": message["content"] or "(nothing)"} for message in messages]


def read_arguments(sent: object) -> dict[str, Any]:
    """Whatever is not a JSON object counts as no arguments."""
    try:
        arguments = json.loads(sent) if isinstance(sent, str) else sent
    except (ValueError, RecursionError):
        return {}
    return arguments if isinstance(arguments, dict) else {}
