"""A Celery worker, for the deployment with Redis."""

import os
from contextlib import ExitStack
from typing import Any

from celery import signals

from config import process, timers
from config.celery import app
from studio import work
from studio.engines import registry

# Celery takes from a worker's queues in turn, so a backlog in one does not hold up another.
SERVED = {
    "turns": ["turns", "visitors"],
    "visitors": ["visitors"],
    "builds": ["builds", "deliveries"],
}


def serve(queues: list[str], threads: int) -> None:
    """Return after SIGTERM or Ctrl-C. Running turns are handed back, not waited for."""
    ending = ExitStack()

    @signals.setup_logging.connect(weak=False)
    def keep_our_logging(**_: Any) -> None:
        """Unless something receives this, Celery sets the level for itself."""

    @signals.worker_ready.connect(weak=False)
    def ready(**_: Any) -> None:
        if "builds" in queues:
            # Not Celery's beat, which would run in each worker and queue up behind builds.
            timers.repeat(timers.tick, wait=ending.enter_context(timers.leading()).wait)
        print(f"This worker is ready for {' and '.join(queues)}.", flush=True)

    @signals.worker_shutting_down.connect(weak=False)
    def give_way(**_: Any) -> None:
        work.stopping.set()

    served = [name for queue in queues for name in SERVED[queue]]
    options = ["--pool=threads", f"--concurrency={threads}", f"--queues={','.join(served)}"]
    options.append(f"--hostname=sayso-{os.getpid()}@%h")  # `sayso doctor` counts them by name.
    process.settle()
    if "visitors" in served:
        registry.prepare()
    ending.callback(registry.shutdown)
    with ending:
        app.worker_main(["--quiet", "worker", *options, "--without-mingle", "--without-gossip"])
