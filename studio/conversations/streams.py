"""Following a design's events as they are committed, for sockets and for NDJSON."""

import json
import time
from collections.abc import AsyncGenerator, Callable
from contextlib import aclosing
from typing import Any
from uuid import UUID

from studio import live
from studio.accounts.models import Member
from studio.accounts.tenancy import acting_for
from studio.conversations import events
from studio.conversations.access import access_design
from studio.conversations.models import Design
from studio.errors import NotFound, Refusal
from studio.outages import Unavailable, is_outage
from studio.relays import reading

HEARTBEAT_SECONDS = 15.0
HEARTBEAT = {"type": "heartbeat"}

Batch = list[dict[str, Any]]


def events_after(design: Design, after: int) -> Batch:
    return [event.as_json() for event in design.events.filter(number__gt=after)]


async def follow(
    who: Callable[[], Member],
    design_id: UUID,
    after: int,
    news: Callable[[Design, int], Batch] = events_after,
) -> AsyncGenerator[Batch]:
    """Yield the events numbered above `after`, in order, or a heartbeat when all is quiet.

    `who` is asked before each read. Raises `NotFound` as soon as they may not see the design.
    """

    @reading
    def read(after: int) -> Batch:
        actor = who()
        with acting_for(actor.organisation):
            design = access_design(actor, design_id)
            return news(design, after) if design.last_event > after else []

    last_yield = time.monotonic()
    wakings = live.listen(events.group_of(design_id), HEARTBEAT_SECONDS / 3)
    async with aclosing(wakings):
        async for _ in wakings:
            batch = await read(after)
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
        async with aclosing(follow(lambda: _still(actor), design_id, after)) as batches:
            async for batch in batches:
                for event in batch:
                    yield json.dumps(event) + "\n"
                    if event["type"] == events.DONE and event["turn_id"] == str(turn_id):
                        return
    except NotFound as gone:
        yield _last_line(gone)
    except Exception as error:
        if not is_outage(error):
            raise
        yield _last_line(Unavailable())


def _last_line(why: Refusal) -> str:
    return json.dumps({"type": events.ERROR, "code": why.code, "message": why.message}) + "\n"


def _still(actor: Member) -> Member:
    with acting_for(actor.organisation):
        if not Member.objects.filter(pk=actor.pk, user__is_active=True).exists():
            raise NotFound("There is no such design.")
    return actor
