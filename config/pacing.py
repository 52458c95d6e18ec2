"""Starting requests a few at a time.

A process runs one thread at a time. With dozens busy, each finishes late, and the event loop,
which serves every socket, gets only its share among them.
"""

import asyncio
import time
from collections.abc import Callable, Coroutine
from typing import Any, TypeVar

PLACES = 2
LONGEST_HOLD_SECONDS = 0.25
LOOK_SECONDS = 0.025
IDLE_SHARE = 0.1  # Of one core.

Result = TypeVar("Result")


class Pacer:
    """Work starts in order of arrival. Slow work gives up its place, and carries on."""

    def __init__(self) -> None:
        self._places = asyncio.Semaphore(PLACES)

    async def run(self, work: Callable[[], Coroutine[Any, Any, Result]]) -> Result:
        async with self._places:
            task = asyncio.create_task(work())
            await _while_busy(task)
        return await task


async def _while_busy(task: asyncio.Task[Any]) -> None:
    """In an idle process, the work is waiting for something else, such as a model or a lock."""
    deadline = time.monotonic() + LONGEST_HOLD_SECONDS
    while not task.done() and time.monotonic() < deadline:
        used = time.process_time()
        await asyncio.wait([task], timeout=LOOK_SECONDS)
        if time.process_time() - used < IDLE_SHARE * LOOK_SECONDS:
            return
