"""Following a design's events as they are committed, for sockets and for NDJSON."""

import json
import time
from collections.abc import AsyncGenerator
from contextlib import aclosing
from typing import Any
from uuid import UUID

from channels.db import DatabaseSyncToAsync

from studio import live
from studio.accounts.models import Member
from studio.accounts.tenancy import acting_for
from studio.conversations import events
from studio.conversations.access import access_design
from studio.errors import NotFound

HEARTBEAT_SECONDS = 15.0
HEARTBEAT = {"type": "heartbeat"}

Batch = list[dict[str, Any]]


async def follow(actor: Member, design_id: UUID, after: int) -> AsyncGenerator[Batch]:
    """Yield the events numbered above `after`, in order, or a heartbeat when all is quiet.

    Raises `NotFound` as soon as the actor may no longer see the design.
    """
    read = DatabaseSyncToAsync(_events_after, thread_sensitive=False)
    last_yield = time.monotonic()
    wakings = live.listen(events.group_of(design_id), HEARTBEAT_SECONDS / 3)
    async with aclosing(wakings):
        async for _ in wakings:
            batch = await read(actor, design_id, after)
            if batch:
                after = batch[-1]["number"]
            if batch or time.monotonic() - last_yield >= HEARTBEAT_SECONDS:
                yield batch or [HEARTBEAT]
                last_yield = time.monotonic()


async def ndjson_lines(
    actor: Member, design_id: UUID, turn_id: UUID, after: int
) -> AsyncGenerator[str]:
    """One turn's events, a line each, ending with `assistant:done`."""
    try:
        async with aclosing(follow(actor, design_id, after)) as batches:
            async for batch in batches:
                for event in batch:
                    yield json.dumps(event) + "\n"
                    if event["type"] == events.DONE and event["turn_id"] == str(turn_id):
                        return
    except NotFound as gone:
        yield json.dumps({"type": events.ERROR, "code": gone.code, "message": gone.message}) + "\n"


def _events_after(actor: Member, design_id: UUID, after: int) -> Batch:
    with acting_for(actor.organisation):
        if not Member.objects.filter(pk=actor.pk, user__is_active=True).exists():
            raise NotFound("There is no such design.")
        found = access_design(actor, design_id).events.filter(number__gt=after)
        return [event.as_json() for event in found]
