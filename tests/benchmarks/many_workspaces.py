"""An installation with one workspace, and then with very many, on SQLite or PostgreSQL.

    python -m tests.benchmarks.many_workspaces [--postgresql] [--workspaces 1000]

Each has six tables of ten fields, with links and sample rows. All are in one organisation, which
is the worst case for its pages. It prints figures and judges none of them.
"""

import argparse
import asyncio
import multiprocessing
import signal
import statistics
import tempfile
import time
import uuid
from contextlib import ExitStack
from pathlib import Path

import psutil
import psycopg

from tests import services
from tests.benchmarks import load_site as site
from tests.benchmarks.load_clients import Person
from tests.benchmarks.load_site import say
from tests.installation import Installation

RUNS = 21


def build(member, count):
    from builder.records.build import build_workspace
    from builder.records.validation import parse_plan
    from studio.accounts.tenancy import acting_for
    from tests.benchmarks.build import six_tables

    plan = parse_plan(six_tables())
    with acting_for(member.organisation):
        for _ in range(count):
            build_workspace(plan, actor=member, creation_key=str(uuid.uuid4()))


def build_many(member, count, builders):
    from django.db import connection

    connection.close()
    connection.close_pool()  # A forked process must open its own.
    shares = [(member, len(range(n, count, builders))) for n in range(builders)]
    with multiprocessing.get_context("fork").Pool(builders) as pool:
        pool.starmap(build, shares)
        pool.close()
        pool.join()


def workspace_ids(member):
    from builder.records.workspaces import list_workspaces
    from studio.accounts.tenancy import acting_for

    with acting_for(member.organisation):
        return list(list_workspaces(member).values_list("pk", flat=True))


def time_timers():
    from config.celery import app
    from studio import work

    app.loader.import_default_modules()
    times = []
    for _ in range(5):
        started = time.perf_counter()
        work.tick()
        times.append(time.perf_counter() - started)
    return statistics.median(times) * 1000


async def time_requests(person, workspace):
    from tests.benchmarks.build import six_tables

    records = f"/workspaces/{workspace}/objects/t0/records"

    def new_workspace():
        return person.api("/workspaces", {"plan": six_tables(), "creation_key": str(uuid.uuid4())})

    figures = {}
    for name, request, runs in (
        ("List records", lambda: person.api(records), RUNS),
        ("Create a record", lambda: person.api(records, {"values": {"name": "New"}}), RUNS),
        ("A table's page", lambda: person.page(f"/workspaces/{workspace}/tables/t1"), RUNS),
        ("Home", lambda: person.page("/"), RUNS),
        ("The list of workspaces", lambda: person.page("/workspaces"), RUNS),
        ("Build a workspace", new_workspace, 3),
    ):
        times = []
        for _ in range(runs):
            started = time.perf_counter()
            await request()
            times.append(time.perf_counter() - started)
        figures[f"{name}, ms"] = statistics.median(times) * 1000
    return figures


async def touch(person, workspaces):
    """Read every table of these, four requests at a time."""
    paths = (f"/workspaces/{id}/objects/t{n}/records" for id in workspaces for n in range(6))

    async def read():
        for path in paths:
            await person.api(path)

    await asyncio.gather(*(read() for _ in range(4)))


def measure(sayso, keys, workspace):
    """Leaves the server running."""
    started = time.perf_counter()
    server, port = site.start_web(sayso)
    site.wait_for_web(sayso, port)
    figures = {
        "Start-up, ms": (time.perf_counter() - started) * 1000,
        "Start-up, ms of processor time": site.processor_seconds(server) * 1000,
        "All the timers once, ms": time_timers(),
    }
    person = Person(port, *keys)
    return server, person, figures | asyncio.run(time_requests(person, workspace))


def memory(server, postgresql):
    said = f"server {site.megabytes(server):.0f} MB"
    if postgresql:
        sizes = [site.private_megabytes(child) for child in postgresql.children()]
        said += f"; PostgreSQL's connections {sum(sizes):.0f} MB, the largest {max(sizes):.0f} MB"
    return said


def main():
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("--postgresql", action="store_true")
    parser.add_argument("--workspaces", type=int, default=1_000)
    options = parser.parse_args()

    with ExitStack() as stack:
        site.tidy_up_on_sigterm()
        url, postgresql = "", None
        if options.postgresql:
            url = stack.enter_context(services.postgresql())
            with psycopg.connect(url) as connection:
                postgresql = psutil.Process(connection.info.backend_pid).parent()
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory(prefix="sayso-many-")))
        sayso = Installation(folder, {"DATABASE_URL": url, "REDIS_URL": ""})
        stack.callback(sayso.stop, signal.SIGKILL)
        site.join(sayso)
        member, *keys = site.sign_up("author@example.com", "Many")
        build_many(member, 1, 1)
        [first] = workspace_ids(member)
        *_, before = measure(sayso, keys, first)
        sayso.stop(signal.SIGKILL)

        database = "PostgreSQL" if url else "SQLite"
        print(f"{database}, {psutil.cpu_count()} cores, load {psutil.getloadavg()[0]:.1f}")
        started, more = time.perf_counter(), options.workspaces - len(workspace_ids(member))
        build_many(member, more, 2 if url else 1)
        say(f"Built {more:,} more in", f"{time.perf_counter() - started:.0f} s")
        ids = workspace_ids(member)
        server, person, after = measure(sayso, keys, ids[-1])
        say("Workspaces", f"{1:>8}{len(ids):>8,}")
        for name in before:
            say(name, f"{before[name]:>8,.1f}{after[name]:>8,.1f}")

        say("Memory at first", memory(server, postgresql))
        quarter = -(-len(ids) // 4)
        for start in range(0, len(ids), quarter):
            asyncio.run(touch(person, ids[start : start + quarter]))
            read = min(start + quarter, len(ids))
            say(f"  after reading every table of {read:,}", memory(server, postgresql))


if __name__ == "__main__":
    main()
