"""The turns of a design whose engine is a connected assistant. They only pass the move on."""

from datetime import timedelta

from django.conf import settings
from django.utils import timezone

from builder.agents.design import replies
from builder.agents.design.building import require_approved
from builder.agents.design.state import State
from studio.conversations.run import Run


def greet(run: Run, state: State) -> None:
    state.waiting = state.brief is not None
    run.conclude(replies.CONNECTED, memory=state.as_json())


def relay(run: Run, state: State) -> None:
    state.waiting = True
    run.conclude(replies.RELAYED, memory=state.as_json())


def open_build(run: Run, state: State) -> None:
    """No worker waits for the assistant: it has as long as a turn would have."""
    seconds = settings.TURN_WALL_SECONDS
    require_approved(state).assistant_until = timezone.now() + timedelta(seconds=seconds)
    state.waiting = True
    run.conclude(replies.ASSISTANT_BUILDS.format(minutes=seconds // 60), memory=state.as_json())
