import asyncio
from contextlib import AsyncExitStack, ExitStack, aclosing, suppress
from functools import wraps

import pytest
from asgiref.sync import async_to_sync, sync_to_async
from django.db import connection, transaction
from psycopg_pool import PoolTimeout

from studio import live
from studio.accounts.models import Organisation
from studio.relays import reading

pytestmark = pytest.mark.django_db(transaction=True)

NEVER = 3_600
PATIENCE = 20


def in_a_loop(test):
    return wraps(test)(lambda **fixtures: async_to_sync(test)(**fixtures))


@sync_to_async
def nudge(*groups):
    with transaction.atomic():
        for group in groups:
            live.nudge(group)


async def listening(stack, group):
    wakings = await stack.enter_async_context(aclosing(live.listen(group, NEVER)))
    await anext(wakings)
    return wakings


async def is_woken(wakings, group):
    """Nudges that are sent before the process has subscribed are lost, so send more."""
    woken = asyncio.ensure_future(anext(wakings))
    for _ in range(PATIENCE * 5):
        await nudge(group)
        if (await asyncio.wait([woken], timeout=0.2))[0]:
            return True
    return False


async def joined(stack):
    assert await is_woken(await listening(stack, "first"), "first")


@in_a_loop
async def test_a_burst_of_nudges_wakes_every_listener_and_no_other():
    groups = [f"group.{n}" for n in range(1_000)]
    async with AsyncExitStack() as stack:
        await joined(stack)
        listeners = [await listening(stack, group) for group in groups]
        other = asyncio.ensure_future(anext(await listening(stack, "other")))

        await nudge(*groups)

        await asyncio.wait_for(asyncio.gather(*map(anext, listeners)), PATIENCE)
        assert other.cancel()
        await asyncio.wait([other])


@in_a_loop
async def test_a_nudge_that_comes_while_a_listener_reads_wakes_it_again():
    async with AsyncExitStack() as stack:
        await joined(stack)
        reader, witness = await listening(stack, "group"), await listening(stack, "group")

        await nudge("group")
        await asyncio.wait_for(anext(witness), PATIENCE)

        assert await asyncio.wait_for(anext(reader, "ended"), PATIENCE) is None


@pytest.mark.skipif(connection.vendor != "postgresql", reason="Only PostgreSQL's pool has a limit.")
def test_a_socket_reads_while_requests_hold_every_connection():
    with ExitStack() as held:
        with suppress(PoolTimeout):
            while True:
                held.enter_context(connection.pool.connection(timeout=2))

        assert async_to_sync(reading(Organisation.objects.count))() == 0
