"""Saving a design's state between the start and the end of a turn, so that its page follows."""

from builder.agents.design.state import State
from studio.conversations import events
from studio.conversations.models import Design, Turn

UPDATED = "assistant:design_updated"


def keep(design: Design, state: State, turn: Turn) -> None:
    """Call it while holding the design's lock."""
    design.memory = state.as_json()
    design.revision += 1
    design.suggest_title(state.overview.title if state.overview else "")
    design.save()
    events.announce(design, turn, UPDATED, revision=design.revision)
