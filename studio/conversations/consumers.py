"""A design's WebSockets. They only report; moves are made over HTTP."""

import asyncio
import json
import logging
from contextlib import aclosing
from typing import Any
from urllib.parse import parse_qs
from uuid import UUID

from channels.db import database_sync_to_async
from channels.generic.websocket import AsyncWebsocketConsumer

from studio.accounts.models import Member
from studio.accounts.sockets import member_for_socket
from studio.accounts.tenancy import acting_for
from studio.conversations import streams
from studio.conversations.access import access_design
from studio.errors import NotFound

logger = logging.getLogger(__name__)

# A refused handshake tells a client nothing, so the socket opens and closes with 4000 + status.
CLOSE_NO_TOKEN = 4401
CLOSE_NOT_FOUND = 4404
CLOSE_TRY_AGAIN = 4503


class EventSocket(AsyncWebsocketConsumer):
    """Sends each event as JSON. `?after=N` first replays those numbered above N."""

    channel_layer_alias = ""  # `streams` listens on a channel of its own.
    scope: Any
    relay: asyncio.Task[None] | None = None

    async def connect(self) -> None:
        await self.accept()
        self.relay = asyncio.create_task(self._relay())

    async def disconnect(self, code: int) -> None:
        if self.relay:
            self.relay.cancel()

    async def deliver(self, batch: streams.Batch) -> None:
        for event in batch:
            await self.send(json.dumps(event))

    async def _relay(self) -> None:
        design_id = self.scope["url_route"]["kwargs"]["design_id"]
        try:
            actor = await database_sync_to_async(member_for_socket)(self.scope)
            if actor is None:
                await self.close(CLOSE_NO_TOKEN)
                return
            after = await database_sync_to_async(self._start)(actor, design_id)
            async with aclosing(streams.follow(actor, design_id, after)) as batches:
                async for batch in batches:
                    if await database_sync_to_async(member_for_socket)(self.scope) is None:
                        await self.close(CLOSE_NO_TOKEN)  # It was revoked meanwhile.
                        return
                    await self.deliver(batch)
        except NotFound:
            await self.close(CLOSE_NOT_FOUND)
        except Exception:
            logger.exception("The socket of design %s failed.", design_id)
            await self.close(CLOSE_TRY_AGAIN)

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
