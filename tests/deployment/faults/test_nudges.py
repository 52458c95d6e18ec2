import asyncio
from contextlib import AsyncExitStack

import pytest

from studio import live
from tests import services
from tests.test_live import PATIENCE, in_a_loop, is_woken, joined, listening, nudge

pytestmark = pytest.mark.django_db(transaction=True)


@pytest.fixture
def own_redis(settings, monkeypatch):
    with services.redis_server() as server:
        layer = {"BACKEND": "channels_redis.pubsub.RedisPubSubChannelLayer"}
        settings.CHANNEL_LAYERS = {"default": layer | {"CONFIG": {"hosts": [server.url]}}}
        exchange = live.Exchange()
        monkeypatch.setattr(live, "_the_exchange", lambda: exchange)
        yield server
        for task in asyncio.all_tasks(exchange.loop):
            exchange.loop.call_soon_threadsafe(task.cancel)


@in_a_loop
async def test_nudges_are_heard_again_after_redis_restarts(own_redis):
    async with AsyncExitStack() as stack:
        await joined(stack)
        wakings = await listening(stack, "group")
        with own_redis.down():
            await nudge("lost")
            await asyncio.sleep(1.5)

        assert await is_woken(wakings, "group")


@in_a_loop
async def test_a_process_that_first_listens_without_redis_hears_once_it_is_back(own_redis):
    async with AsyncExitStack() as stack:
        with own_redis.down():
            wakings = await listening(stack, "group")
            await asyncio.sleep(0.5)
        await asyncio.wait_for(anext(wakings), PATIENCE)

        assert await is_woken(wakings, "group")
