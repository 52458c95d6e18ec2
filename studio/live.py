"""Telling listeners that something was committed.

A nudge carries no data: listeners read the database, so a lost or repeated one does no harm.
Each process has one sender and one receiver, however many sockets it holds.
"""

import asyncio
import logging
import threading
from collections.abc import AsyncGenerator, Callable, Iterable
from contextlib import suppress
from functools import cache
from typing import Any

from channels.layers import get_channel_layer
from django.db import transaction

logger = logging.getLogger(__name__)

EVERYONE = "nudges"  # The channel layer's one group. A message lists our groups that have news.
REJOIN_SECONDS = 5.0
# How long a busy thread may keep the interpreter. A nudge waits that out several times on its way.
SWITCH_SECONDS = 0.001


Waker = Callable[[], None]


class Exchange:
    """Uses the channel layer from one loop of its own, which lasts as long as the process.

    The in-process layer is prompt only within one loop, and the Redis client can swallow a
    cancellation. Call the methods on that loop.
    """

    def __init__(self) -> None:
        self.layer: Any = get_channel_layer()
        self.listeners: dict[str, set[Waker]] = {}
        self.unsent: set[str] = set()
        self.sending: asyncio.Task[None] | None = None
        self.hearing: asyncio.Task[None] | None = None
        self.loop = asyncio.new_event_loop()
        threading.Thread(target=self.loop.run_forever, name="live", daemon=True).start()

    def send(self, group: str) -> None:
        self.unsent.add(group)
        if self.sending is None or self.sending.done():
            self.sending = self.loop.create_task(self._send_all())

    def add(self, group: str, wake: Waker) -> None:
        self.listeners.setdefault(group, set()).add(wake)
        if self.hearing is None or self.hearing.done():
            self.hearing = self.loop.create_task(self._hear())

    def remove(self, group: str, wake: Waker) -> None:
        self.listeners[group].remove(wake)
        if not self.listeners[group]:
            del self.listeners[group]

    async def _send_all(self) -> None:
        """What comes while one message is on its way goes in the next, so no backlog can grow."""
        while self.unsent:
            groups, self.unsent = list(self.unsent), set()
            try:
                await self.layer.group_send(EVERYONE, {"type": "nudge", "groups": groups})
            except Exception as error:
                logger.warning("A live update was not sent: %r", error)

    async def _hear(self) -> None:
        """After a restart of Redis, its client subscribes again by itself."""
        channel = await self._join()
        self._wake(self.listeners)  # They may have read before there was anyone to hear.
        receiving = self.loop.create_task(self._receive(channel))
        while not (await asyncio.wait([receiving], timeout=REJOIN_SECONDS))[0]:
            await self.layer.group_add(EVERYONE, channel)  # In the in-process layer, it expires.

    async def _join(self) -> str:
        while True:
            try:
                await self.layer.group_add(EVERYONE, channel := await self.layer.new_channel())
                return channel
            except Exception as error:
                logger.warning("Live updates cannot be heard yet: %r", error)
                await asyncio.sleep(REJOIN_SECONDS)

    async def _receive(self, channel: str) -> None:
        while True:
            self._wake((await self.layer.receive(channel))["groups"])

    def _wake(self, groups: Iterable[str]) -> None:
        for group in groups:
            for wake in self.listeners.get(group, ()):
                wake()


def nudge(group: str) -> None:
    """Wake the group's listeners once the current transaction commits."""
    transaction.on_commit(lambda: _send(group), robust=True)


async def listen(group: str, quiet_seconds: float) -> AsyncGenerator[None]:
    """Yield at once, then after each nudge, and after each spell without one."""
    exchange, loop, nudged = _exchange(), asyncio.get_running_loop(), asyncio.Event()

    def wake() -> None:
        with suppress(RuntimeError):  # The listener's loop has closed.
            loop.call_soon_threadsafe(nudged.set)

    # It is added before any nudge that is sent or heard after the first read.
    exchange.loop.call_soon_threadsafe(exchange.add, group, wake)
    try:
        while True:
            nudged.clear()
            yield
            with suppress(TimeoutError):
                async with asyncio.timeout(quiet_seconds):
                    await nudged.wait()
    finally:
        exchange.loop.call_soon_threadsafe(exchange.remove, group, wake)


def _send(group: str) -> None:
    exchange = _exchange()
    exchange.loop.call_soon_threadsafe(exchange.send, group)


def _exchange() -> Exchange:
    with _starting:
        return _the_exchange()


_starting = threading.Lock()
_the_exchange = cache(Exchange)
