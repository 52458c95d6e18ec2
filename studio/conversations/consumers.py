"""A design's WebSockets."""

import json
from contextlib import aclosing
from urllib.parse import parse_qs
from uuid import UUID

from channels.db import database_sync_to_async

from studio.accounts.models import Member
from studio.accounts.tenancy import acting_for
from studio.conversations import streams
from studio.conversations.access import access_design
from studio.relays import Relay


class EventSocket(Relay):
    """Sends each event as JSON. `?after=N` first replays those numbered above N."""

    async def relay(self) -> None:
        design_id = self.scope["url_route"]["kwargs"]["design_id"]
        actor = await database_sync_to_async(self.actor)()
        after = await database_sync_to_async(self._start)(actor, design_id)
        async with aclosing(streams.follow(actor, design_id, after)) as batches:
            async for batch in batches:
                await database_sync_to_async(self.actor)()
                await self.deliver(batch)

    async def deliver(self, batch: streams.Batch) -> None:
        for event in batch:
            await self.send(json.dumps(event))

    def _start(self, actor: Member, design_id: UUID) -> int:
        with acting_for(actor.organisation):
            latest = access_design(actor, design_id).last_event
        after = parse_qs(self.scope["query_string"].decode("latin-1")).get("after", [""])[0]
        return min(int(after), latest) if after.isdecimal() and len(after) < 12 else latest


class PageSocket(EventSocket):
    """Sends only the latest event's number; the page then asks for the parts that changed."""

    async def deliver(self, batch: streams.Batch) -> None:
        if "number" in batch[-1]:
            await self.send(str(batch[-1]["number"]))
