"""Getting ready for a first phrase while the author is still thinking of it."""

import threading
import time
from contextlib import suppress
from functools import cache

from celery import shared_task

from sketch import routing, understanding
from sketch.connections import wishes
from studio.engines import registry
from studio.engines.errors import EngineError

# The local model takes one request at a time, so needless warming would hold up real phrases.
STAYS_WARM_SECONDS = 30 * 60

_warm_until = 0.0


@cache
def warm_router() -> None:
    """Once, and in this process, as quick phrases are routed in the request."""
    threading.Thread(target=_warm_rules, name="warm-router", daemon=True).start()


def _warm_rules() -> None:
    routing.warm()
    wishes.warm()


@shared_task
def warm_model() -> None:
    global _warm_until
    status = registry.status()
    if status.name != "local" or not status.ready or time.monotonic() < _warm_until:
        return
    _warm_until = time.monotonic() + STAYS_WARM_SECONDS
    with suppress(EngineError):
        understanding.warm(registry.open_session(registry.configured()))
