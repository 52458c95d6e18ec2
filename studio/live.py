"""Telling listeners that something was committed.

A nudge carries no data: listeners read the database, so a lost or repeated one does no harm.
"""

import asyncio
import logging
import threading
from collections.abc import AsyncGenerator
from concurrent.futures import Future
from contextlib import suppress
from functools import cache
from typing import Any

from channels.layers import get_channel_layer
from django.db import transaction

logger = logging.getLogger(__name__)

POLL_SECONDS_WITHOUT_LAYER = 1.0
# How long a busy thread may keep the interpreter. A nudge waits that out a dozen times on its way.
SWITCH_SECONDS = 0.001

_listeners_loop: asyncio.AbstractEventLoop | None = None


def nudge(group: str) -> None:
    """Wake the group's listeners once the current transaction commits."""
    transaction.on_commit(lambda: _send(group), robust=True)


async def listen(group: str, quiet_seconds: float) -> AsyncGenerator[None]:
    """Yield at once, then after each nudge, and after each spell without one."""
    global _listeners_loop
    _listeners_loop = asyncio.get_running_loop()
    layer = _layer()
    channel = await layer.new_channel()
    nudged = asyncio.ensure_future(layer.receive(channel))
    try:
        while True:
            # Joining again each time outlasts the group's expiry and a restart of Redis.
            with suppress(Exception):
                await layer.group_add(group, channel)
            # The Redis client can swallow a cancellation that comes just as a command ends.
            if (task := asyncio.current_task()) and task.cancelling():
                raise asyncio.CancelledError
            yield
            await asyncio.wait([nudged], timeout=quiet_seconds)
            if nudged.done():
                if nudged.exception():
                    await asyncio.sleep(POLL_SECONDS_WITHOUT_LAYER)
                nudged = asyncio.ensure_future(layer.receive(channel))
    finally:
        nudged.cancel()
        with suppress(Exception):
            await layer.group_discard(group, channel)


def _layer() -> Any:
    return get_channel_layer()


def _send(group: str) -> None:
    # The in-process layer wakes a listener promptly only from that listener's own loop.
    loop = _listeners_loop if _listeners_loop and _listeners_loop.is_running() else _own_loop()
    sending = asyncio.run_coroutine_threadsafe(_layer().group_send(group, {"type": "nudge"}), loop)
    sending.add_done_callback(_log_failure)


def _log_failure(sending: Future[None]) -> None:
    if not sending.cancelled() and sending.exception():
        logger.warning("A live update was not sent: %r", sending.exception())


@cache
def _own_loop() -> asyncio.AbstractEventLoop:
    loop = asyncio.new_event_loop()
    threading.Thread(target=loop.run_forever, name="live", daemon=True).start()
    return loop
