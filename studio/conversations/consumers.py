"""A design's WebSockets."""

import json
from contextlib import aclosing
from urllib.parse import parse_qs
from uuid import UUID

from studio.accounts.tenancy import acting_for
from studio.conversations import streams
from studio.conversations.access import access_design
from studio.conversations.models import Design
from studio.relays import Relay, reading


class EventSocket(Relay):
    """Sends each event as JSON. `?after=N` first replays those numbered above N."""

    async def relay(self) -> None:
        design_id = self.scope["url_route"]["kwargs"]["design_id"]
        after = await reading(self._start)(design_id)
        async with aclosing(streams.follow(self.actor, design_id, after, self.news)) as batches:
            async for batch in batches:
                await self.deliver(batch)

    def news(self, design: Design, after: int) -> streams.Batch:
        return streams.events_after(design, after)

    async def deliver(self, batch: streams.Batch) -> None:
        for event in batch:
            await self.send(json.dumps(event))

    def _start(self, design_id: UUID) -> int:
        actor = self.actor()
        with acting_for(actor.organisation):
            latest = access_design(actor, design_id).last_event
        after = parse_qs(self.scope["query_string"].decode("latin-1")).get("after", [""])[0]
        return min(int(after), latest) if after.isdecimal() and len(after) < 12 else latest


class PageSocket(EventSocket):
    """Sends only the latest event's number; the page then asks for the parts that changed."""

    def news(self, design: Design, after: int) -> streams.Batch:
        return [{"number": design.last_event}]

    async def deliver(self, batch: streams.Batch) -> None:
        if "number" in batch[-1]:
            await self.send(str(batch[-1]["number"]))
