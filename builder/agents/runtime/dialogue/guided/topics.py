"""What a message can be about, and how alike it has to be."""

from dataclasses import dataclass
from typing import Literal

from builder.agents.shapes.procedures import Procedure

Topic = Literal[
    "procedure", "fact", "person", "handoff", "consult", "unclear", "unknown",
    "greeting", "thanks", "goodbye", "bot", "abilities", "drop", "wait", "why", "doubt",
]  # fmt: skip

# Degrees of likeness, from 0 to 1.
RELATED = 0.3
FAIR = 0.4
CLEAR = 0.55
CHATTING = 0.62  # Small talk is short, so only a close match is one.
PLAIN = 0.8
CLOSE = 0.05  # Two that differ by less are a tie.


@dataclass(frozen=True)
class Intent:
    topic: Topic
    score: float = 0.0
    procedure: Procedure | None = None
    condition: str = ""
    options: tuple[str, ...] = ()
