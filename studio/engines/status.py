"""How the engine is doing, in words fit for a banner."""

from dataclasses import dataclass
from typing import Literal

Phase = Literal["ready", "downloading", "preparing", "loading", "failed", "off"]


@dataclass(frozen=True)
class Status:
    name: str
    model: str
    phase: Phase
    message: str
    progress: float | None = None  # From 0 to 1, where the phase can be measured.

    @property
    def ready(self) -> bool:
        return self.phase == "ready"
