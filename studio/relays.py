"""What every WebSocket shares. They only report; changes are made over HTTP."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from concurrent.futures import ThreadPoolExecutor
from typing import Any, ParamSpec, TypeVar

from channels.db import DatabaseSyncToAsync
from channels.generic.websocket import AsyncWebsocketConsumer
from django.db import connection

from studio.accounts.models import Member
from studio.accounts.sockets import member_for_socket
from studio.errors import NotFound
from studio.outages import is_outage

logger = logging.getLogger(__name__)

# A refused handshake tells a client nothing, so the socket opens and closes with 4000 + status.
CLOSE_NO_TOKEN = 4401
CLOSE_NOT_FOUND = 4404
CLOSE_TRY_AGAIN = 4503


def _keep_apart() -> None:
    """SQLite opens as many connections as are asked for, so it has no queue to avoid."""
    if use_spare_pool := getattr(connection, "use_spare_pool", None):
        use_spare_pool()


# Channels' own way is one thread, on which a slow read would hold up every other socket.
_readers = ThreadPoolExecutor(8, thread_name_prefix="socket", initializer=_keep_apart)

Given = ParamSpec("Given")
Read = TypeVar("Read")


def reading(read: Callable[Given, Read]) -> Callable[Given, Awaitable[Read]]:
    """For a socket's database work. Each call costs two changes of thread, so make it one."""
    return DatabaseSyncToAsync(read, thread_sensitive=False, executor=_readers)


class SignedOut(Exception):
    pass


class Relay(AsyncWebsocketConsumer):
    channel_layer_alias = ""  # They hear through `live.listen`.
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
        except Exception as error:
            if not is_outage(error):  # That would be logged once for every open page.
                logger.exception("The socket %s failed.", self.scope["path"])
            await self.close(CLOSE_TRY_AGAIN)
