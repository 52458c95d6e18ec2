"""Requests start a few at a time, and slow ones hold up nobody for long."""

import asyncio
from functools import partial

import pytest

from config import pacing

NEVER_IDLE = {"IDLE_SHARE": 0}
NO_DEADLINE = {"LONGEST_HOLD_SECONDS": 3600}


@pytest.fixture
def run_all(monkeypatch):
    def run_all(work, count, **constants):
        for name, value in constants.items():
            monkeypatch.setattr(pacing, name, value)

        async def everything():
            pacer = pacing.Pacer()
            runs = [pacer.run(partial(work, number)) for number in range(count)]
            async with asyncio.timeout(60):
                return await asyncio.gather(*runs, return_exceptions=True)

        return asyncio.run(everything())

    return run_all


def test_a_burst_starts_in_order_and_a_few_at_a_time(run_all):
    started, running = [], set()

    async def work(number):
        started.append(number)
        running.add(number)
        await asyncio.sleep(0.001)
        at_once = len(running)
        running.remove(number)
        return at_once

    assert max(run_all(work, 20, **NEVER_IDLE, **NO_DEADLINE)) == pacing.PLACES
    assert started == list(range(20))


@pytest.mark.parametrize("constants", [NEVER_IDLE, NO_DEADLINE], ids=["slow", "waiting"])
def test_long_requests_let_later_ones_start(run_all, constants):
    all_started = asyncio.Barrier(5)

    async def work(number):
        await all_started.wait()
        return number

    assert run_all(work, 5, **constants) == [0, 1, 2, 3, 4]


def test_a_failure_reaches_its_caller_and_frees_its_place(run_all):
    async def work(number):
        raise ValueError(number)

    failures = run_all(work, 5, **NEVER_IDLE, **NO_DEADLINE)

    assert [failure.args for failure in failures] == [(0,), (1,), (2,), (3,), (4,)]
