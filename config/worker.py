"""A Celery worker, for the deployment with Redis."""

from typing import Any

from celery import signals
from celery.beat import EmbeddedService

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

    @signals.worker_ready.connect(weak=False)
    def ready(**_: Any) -> None:
        if "builds" in queues:
            # Celery's own `--beat` is a child process, which would outlive a killed worker.
            beat: Any = EmbeddedService(app, thread=True, scheduler_cls="celery.beat:Scheduler")
            beat.start()
        print(f"This worker is ready for {' and '.join(queues)}.", flush=True)

    @signals.worker_shutting_down.connect(weak=False)
    def give_way(**_: Any) -> None:
        work.stopping.set()

    served = [name for queue in queues for name in SERVED[queue]]
    options = ["--pool=threads", f"--concurrency={threads}", f"--queues={','.join(served)}"]
    if "visitors" in served:
        registry.prepare()
    try:
        app.worker_main(["--quiet", "worker", *options, "--without-mingle", "--without-gossip"])
    finally:
        registry.shutdown()
