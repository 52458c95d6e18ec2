"""What every WebSocket shares. They only report; changes are made over HTTP."""

import asyncio
import logging
from typing import Any

from channels.generic.websocket import AsyncWebsocketConsumer

from studio.accounts.models import Member
from studio.accounts.sockets import member_for_socket
from studio.errors import NotFound

logger = logging.getLogger(__name__)

# A refused handshake tells a client nothing, so the socket opens and closes with 4000 + status.
CLOSE_NO_TOKEN = 4401
CLOSE_NOT_FOUND = 4404
CLOSE_TRY_AGAIN = 4503


class SignedOut(Exception):
    pass


class Relay(AsyncWebsocketConsumer):
    channel_layer_alias = ""  # `live.listen` has a channel of its own.
    scope: Any
    _task: asyncio.Task[None] | None = None

    async def relay(self) -> None:
        """Send for as long as the socket is open."""
        raise NotImplementedError

    def actor(self) -> Member:
        """Ask again before each message, as a token may have been revoked meanwhile."""
        if (member := member_for_socket(self.scope)) is None:
            raise SignedOut
        return member

    async def connect(self) -> None:
        await self.accept()
        self._task = asyncio.create_task(self._relay_until_refused())

    async def disconnect(self, code: int) -> None:
        if self._task:
            self._task.cancel()

    async def _relay_until_refused(self) -> None:
        try:
            await self.relay()
        except SignedOut:
            await self.close(CLOSE_NO_TOKEN)
        except NotFound:
            await self.close(CLOSE_NOT_FOUND)
        except Exception:
            logger.exception("The socket %s failed.", self.scope["path"])
            await self.close(CLOSE_TRY_AGAIN)
