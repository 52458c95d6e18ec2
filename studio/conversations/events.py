"""A design's events: saved with the change that they report, and announced after the commit."""

from typing import Any
from uuid import UUID

from studio import live
from studio.conversations.models import Design, Turn

AGENT = "assistant:agent"
ACTIVITY = "assistant:activity"
TOOL_START = "assistant:tool_start"
TOOL_RESULT = "assistant:tool_result"
CONFIRMATION_REQUIRED = "assistant:confirmation_required"
ERROR = "assistant:error"
DONE = "assistant:done"


def group_of(design_id: UUID) -> str:
    return f"design.{design_id}"


def announce(design: Design, turn: Turn, event: str, **data: Any) -> None:
    """Call it while holding the design's lock, which keeps the numbers in order."""
    design.last_event += 1
    design.save(update_fields=["revision", "last_event", "updated_at"])
    design.events.create(turn=turn, number=design.last_event, type=event, data=data)
    live.nudge(group_of(design.pk))
