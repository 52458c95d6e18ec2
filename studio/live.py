"""Telling listeners that something was committed.

A nudge carries no data: listeners read the database, so a lost or repeated one does no harm.
Each process has one sender and one receiver, however many sockets it holds.
"""

import asyncio
import logging
import threading
from collections.abc import AsyncGenerator, Iterable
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


class Exchange:
    """Sends and hears nudges. It is used only on its own loop."""

    def __init__(self, loop: asyncio.AbstractEventLoop) -> None:
        self.loop = loop
        self.listeners: dict[str, set[asyncio.Event]] = {}
        self.unsent: set[str] = set()
        self.sending: asyncio.Task[None] | None = None
        self.hearing: asyncio.Task[None] | None = None

    def send(self, group: str) -> None:
        self.unsent.add(group)
        if self.sending is None or self.sending.done():
            self.sending = self.loop.create_task(self._send_all())

    def add(self, group: str, nudged: asyncio.Event) -> None:
        self.listeners.setdefault(group, set()).add(nudged)
        if self.hearing is None or self.hearing.done():
            self.hearing = self.loop.create_task(self._hear())

    def remove(self, group: str, nudged: asyncio.Event) -> None:
        self.listeners[group].remove(nudged)
        if not self.listeners[group]:
            del self.listeners[group]

    async def _send_all(self) -> None:
        """What comes while one message is on its way goes in the next, so no backlog can grow."""
        while self.unsent:
            groups, self.unsent = list(self.unsent), set()
            try:
                await _layer().group_send(EVERYONE, {"type": "nudge", "groups": groups})
            except Exception as error:
                logger.warning("A live update was not sent: %r", error)

    async def _hear(self) -> None:
        """After a restart of Redis, its client subscribes again by itself."""
        layer = _layer()
        channel = await _joined(layer)
        self._wake(self.listeners)  # They may have read before there was anyone to hear.
        receiving = self.loop.create_task(self._receive(layer, channel))
        try:
            while not (await asyncio.wait([receiving], timeout=REJOIN_SECONDS))[0]:
                await layer.group_add(EVERYONE, channel)  # In the in-process layer, it expires.
        finally:
            receiving.cancel()

    async def _receive(self, layer: Any, channel: str) -> None:
        while True:
            self._wake((await layer.receive(channel))["groups"])

    def _wake(self, groups: Iterable[str]) -> None:
        for group in groups:
            for nudged in self.listeners.get(group, ()):
                nudged.set()


_for_listeners: Exchange | None = None


def nudge(group: str) -> None:
    """Wake the group's listeners once the current transaction commits."""
    transaction.on_commit(lambda: _send(group), robust=True)


async def listen(group: str, quiet_seconds: float) -> AsyncGenerator[None]:
    """Yield at once, then after each nudge, and after each spell without one."""
    global _for_listeners
    loop = asyncio.get_running_loop()
    if _for_listeners is None or _for_listeners.loop is not loop:
        _for_listeners = Exchange(loop)
    exchange, nudged = _for_listeners, asyncio.Event()
    exchange.add(group, nudged)
    try:
        while True:
            nudged.clear()
            yield
            with suppress(TimeoutError):
                async with asyncio.timeout(quiet_seconds):
                    await nudged.wait()
    finally:
        exchange.remove(group, nudged)


def _layer() -> Any:
    return get_channel_layer()


async def _joined(layer: Any) -> str:
    while True:
        try:
            await layer.group_add(EVERYONE, channel := await layer.new_channel())
            return channel
        except Exception as error:
            logger.warning("Live updates cannot be heard yet: %r", error)
            await asyncio.sleep(REJOIN_SECONDS)


def _send(group: str) -> None:
    # The in-process layer wakes a listener promptly only from that listener's own loop.
    exchange = _for_listeners
    if exchange is None or not exchange.loop.is_running():
        exchange = _for_senders()
    exchange.loop.call_soon_threadsafe(exchange.send, group)


@cache
def _for_senders() -> Exchange:
    loop = asyncio.new_event_loop()
    threading.Thread(target=loop.run_forever, name="live", daemon=True).start()
    return Exchange(loop)
