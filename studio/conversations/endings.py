"""The ways in which a turn ends."""

from django.db import transaction
from django.utils import timezone

from studio.accounts.tenancy import acting_for
from studio.conversations import events
from studio.conversations.models import Design, Gate, Status, Turn


def end_turn(
    design: Design, turn: Turn, status: Status, *, error: str = "", text: str = ""
) -> None:
    """Call it while holding the design's lock. Taking the lease away stops any further write."""
    turn.status, turn.error, turn.lease, turn.ended_at = status, error, None, timezone.now()
    for step in turn.checklist:
        if step["state"] == "running":
            step["state"] = "stopped"
    turn.save(update_fields=["status", "error", "lease", "ended_at", "checklist"])
    design.revision += 1  # Saved with the events below.

    # Answers stand; but a plan whose turn came to nothing goes back before the author.
    if status != Status.DONE and turn.gate and turn.gate.type != Gate.QUESTIONS:
        turn.gate.is_open = True
        turn.gate.save(update_fields=["is_open"])
    if error:
        events.announce(design, turn, events.ERROR, code=status.value, message=error)
    if gate := design.open_gate:
        events.announce(design, turn, events.CONFIRMATION_REQUIRED, gate=gate.as_block())
    events.announce(design, turn, events.DONE, status=status.value, text=text)


def stop_turn(turn: Turn) -> None:
    """End the turn now, if it is still live. Its worker finds out at the next heartbeat."""
    with acting_for(turn.organisation), transaction.atomic():
        design = Design.objects.select_for_update().get(pk=turn.design_id)
        turn.refresh_from_db()
        if turn.is_live:
            end_turn(design, turn, Status.CANCELLED)
