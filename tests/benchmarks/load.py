"""Many authors in turns at once, on two web processes, two workers, PostgreSQL and Redis.

    python -m tests.benchmarks.load [--authors 200] [--ramp 5] [--threads 200] [--pool 3]
                                    [--web-pool 2]

Each author has an open socket, and sends a brief for a workspace. The model takes 2 s a
call. Half of them do what the design's page does, and half listen to the API's socket. Meanwhile
someone reads records, and another approves a build and imports a file. It prints figures, and
exits with 1 only if a turn or an event was lost.
"""

import argparse
import asyncio
import multiprocessing
import signal
import sys
import tempfile
import time
import uuid
from contextlib import AsyncExitStack, ExitStack
from itertools import accumulate
from pathlib import Path

import psutil
import psycopg
import redis

from tests import services
from tests.any_model import dullest
from tests.benchmarks import load_site as site
from tests.benchmarks.load_clients import Browser, Integrator, Person
from tests.benchmarks.load_site import say, spread
from tests.engines.providers import ChatServer
from tests.installation import Installation

MODEL_SECONDS = 2
AUTHORS_IN_AN_ORGANISATION = 10
IMPORTED_ROWS = 2_000
PATIENCE_SECONDS = 100
BRIEF = "We hire out canoes at lake {}, and lose track of who has which and who has paid."
NEEDS_NO_MODEL = "Exactly these tables:\n- Suppliers: name, phone\n- Parts: name, cost, quantity"


class SlowModel(ChatServer):
    request_queue_size = 1_000

    def __init__(self):
        super().__init__(self._answer)

    def _answer(self, asked):
        self.requests.clear()
        time.sleep(MODEL_SECONDS)
        return dullest(asked.schema, asked.schema)


class Bystander:
    """Does what slow turns must not hold up."""

    def __init__(self, person):
        self.person = person

    async def plan(self):
        """A detailed plan that waits for approval, so that building it needs no model."""
        design = await self.person.start_design(NEEDS_NO_MODEL)
        path = f"/designs/{design['id']}"
        await self._until(path, lambda now: now["gate"])
        await self.person.move(design, "messages", intent="detail")
        return await self._until(path, lambda now: now["gate"])

    async def build(self, design):
        async with self.person.event_socket(design) as socket:
            started = time.perf_counter()
            await self.person.move(design, "confirm", gate_id=design["gate"]["id"])
            while '"assistant:done"' not in await socket.recv():
                pass
            seconds = time.perf_counter() - started
        assert (await self.person.api(f"/designs/{design['id']}"))["workspace_id"]
        return seconds

    async def import_file(self):
        rows = [f"Person {n},p{n}@example.com,{n % 97}.50" for n in range(IMPORTED_ROWS)]
        edge = uuid.uuid4().hex
        named = 'Content-Disposition: form-data; name="files"; filename="people.csv"'
        form = "\r\n".join([f"--{edge}", named, "", "Name,Email,Amount", *rows, f"--{edge}--", ""])
        kind = {"Content-Type": f"multipart/form-data; boundary={edge}"}
        started = time.perf_counter()
        path = f"/imports/{(await self.person.api('/imports', form.encode(), **kind))['id']}"
        await self._until(path, lambda job: job["status"] == "review")
        await self.person.api(f"{path}/confirm", {"answers": []})
        job = await self._until(path, lambda job: job["status"] == "done")
        self.table = f"/workspaces/{job['workspace_id']}/tables/people"
        return time.perf_counter() - started

    async def read(self, table, times):
        while True:
            started = time.perf_counter()
            await self.person.page(table)
            times.append(time.perf_counter() - started)
            await asyncio.sleep(0.2)

    async def _until(self, path, is_ready):
        while not is_ready(found := await self.person.api(path)):
            await asyncio.sleep(0.1)
        return found


async def take_turns(authors, ramp, database):
    """Return once every turn has ended and its last event was heard, or patience has run out."""

    async def send(number, author):
        await asyncio.sleep(ramp * number / len(authors))
        await author.person.move(author.design, "messages", message=BRIEF.format(number))

    await asyncio.gather(*(send(*each) for each in enumerate(authors)))
    live = "SELECT FROM conversations_turn WHERE status IN ('queued', 'running') LIMIT 1"
    deadline = time.monotonic() + PATIENCE_SECONDS
    while database.execute(live).rowcount and time.monotonic() < deadline:
        await asyncio.sleep(0.25)
    latest = dict(database.execute("SELECT id::text, last_event FROM conversations_design"))

    def is_behind(author):
        seen = getattr(author, "drawn", author.heard)
        return not seen or seen[-1][0] < latest[author.design["id"]]

    while any(map(is_behind, authors)) and time.monotonic() < deadline:
        await asyncio.sleep(0.1)


async def seat(people, sockets):
    """Give each a design, and open its socket."""
    authors = []
    for number, person in enumerate(people):
        author = (Browser if number // 2 % 2 else Integrator)(person, await person.start_design())
        socket = await sockets.enter_async_context(author.open())
        sockets.callback(asyncio.create_task(author.follow(socket)).cancel)
        authors.append(author)
    return authors


async def measure(people, options, processes, database):
    bystander, early, people = Bystander(people[0]), people[:4], people[4:]
    async with AsyncExitStack() as sockets:
        # Each process loads much on first use, which is no part of the load.
        await take_turns(await seat(early, sockets), 0, database)
        for design in await asyncio.gather(bystander.plan(), bystander.plan()):
            alone = await bystander.build(design), await bystander.import_file()
        planned = await bystander.plan()
        authors = await seat(people, sockets)
        quiet, busy = [], []
        reading = asyncio.create_task(bystander.read(bystander.table, quiet))
        await asyncio.sleep(3)
        reading.cancel()

        async def meanwhile():
            await asyncio.sleep(options.ramp)
            return await bystander.build(planned), await bystander.import_file()

        print("The authors begin.", flush=True)
        before = {name: site.processor_seconds(each) for name, each in processes.items()}
        started = time.perf_counter()
        reading = asyncio.create_task(bystander.read(bystander.table, busy))
        _, beside = await asyncio.gather(take_turns(authors, options.ramp, database), meanwhile())
        assert reading.cancel(), reading.exception()
        say("Clock", f"{time.perf_counter() - started:.1f} s")
        for name, process in processes.items():
            seconds = site.processor_seconds(process) - before[name]
            say(f"  processor time, {name}", f"{seconds:.1f} s, {site.megabytes(process):.0f} MB")

    say("A table's page, alone", spread(quiet[1:]))
    say("A table's page, meanwhile", spread(busy))
    say("A build, alone and meanwhile", f"{alone[0]:.2f} s, {beside[0]:.2f} s")
    say(f"An import of {IMPORTED_ROWS:,} rows, likewise", f"{alone[1]:.2f} s, {beside[1]:.2f} s")
    return authors


def report_turns(authors, database):
    turns = database.execute(
        "SELECT status, attempts, model_calls, created_at, started_at, ended_at "
        "FROM conversations_turn WHERE design_id::text = ANY(%s)",
        [[author.design["id"] for author in authors]],
    ).fetchall()
    done = [turn[2:] for turn in turns if turn[:2] == ("done", 1)]
    changes = sorted(pair for *_, start, end in done for pair in ((start, 1), (end, -1)))
    say("Turns done at the first attempt", f"{len(done)} of {len(authors)}")
    say("Most turns running at once", max(accumulate(step for _, step in changes), default=0))
    say("Model calls", sum(calls for calls, *_ in done))
    say("A turn's wait for a worker", spread([(t[2] - t[1]).total_seconds() for t in done]))
    say("A turn, from message to end", spread([(t[3] - t[1]).total_seconds() for t in done]))
    return len(done) == len(authors)


def report_events(authors, database):
    """Each event is timed from PostgreSQL's own record of when its transaction committed."""
    committed = {author.design["id"]: {} for author in authors}
    for design, number, at in database.execute(
        "SELECT design_id::text, number, pg_xact_commit_timestamp(xmin) "
        "FROM conversations_event ORDER BY number"
    ):
        committed.get(design, {})[number] = at.timestamp()

    def delays(some, what):
        return [
            next((then for seen, then in getattr(author, what) if seen >= number), time.time()) - at
            for author in some
            for number, at in committed[author.design["id"]].items()
        ]

    def is_whole(author):
        numbers, wanted = [n for n, _ in author.heard], list(committed[author.design["id"]])
        if isinstance(author, Integrator):
            return numbers == wanted
        return numbers == sorted(set(numbers)) and numbers[-1:] == wanted[-1:]

    whole = sum(map(is_whole, authors))
    browsers = [author for author in authors if isinstance(author, Browser)]
    say("Sockets that heard all, once and in order", f"{whole} of {len(authors)}")
    say("Commit to socket", spread(delays(authors, "heard")))
    say("Commit to the page's new part, fetched", spread(delays(browsers, "drawn")))
    return whole == len(authors)


def main():
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("--authors", type=int, default=200)
    parser.add_argument("--ramp", type=float, default=5, help="seconds over which they begin")
    parser.add_argument("--threads", default="200", help="of the worker for turns")
    parser.add_argument("--pool", default="3", help="its SAYSO_DATABASE_POOL")
    parser.add_argument("--web-pool", default="2", help="that of each web process")
    options = parser.parse_args()

    with ExitStack() as stack:
        site.tidy_up_on_sigterm()
        model = SlowModel()
        serving = multiprocessing.get_context("fork").Process(target=model.serve_forever)
        serving.start()
        stack.callback(serving.kill)
        database_url = stack.enter_context(services.postgresql())
        redis_url = stack.enter_context(services.redis())
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory(prefix="sayso-load-")))
        addresses = {"DATABASE_URL": database_url, "REDIS_URL": redis_url}
        sayso = Installation(folder, model.environment | addresses)
        stack.callback(sayso.stop, signal.SIGKILL)
        database = stack.enter_context(psycopg.connect(database_url, autocommit=True))
        database.execute("SET sayso.organisation = 'all'")

        site.join(sayso)
        first, port = site.start_web(sayso, SAYSO_DATABASE_POOL=options.web_pool)
        for_turns = ("worker", "--queue", "turns", "--threads", options.threads)
        turns = site.spawn(sayso, *for_turns, SAYSO_DATABASE_POOL=options.pool)
        builds = site.spawn(sayso, "worker", "--queue", "builds")
        second, other_port = site.start_web(sayso, SAYSO_DATABASE_POOL=options.web_pool)
        processes = {
            "web 1": first,
            "web 2": second,
            "turns worker": turns,
            "builds worker": builds,
            "PostgreSQL": psutil.Process(database.info.backend_pid).parent(),
            "Redis": psutil.Process(redis.from_url(redis_url).info()["process_id"]),
            "the model": psutil.Process(serving.pid),
            "the benchmark": psutil.Process(),
        }
        people = []
        for n in range(options.authors + 4):
            organisation = f"Organisation {n // AUTHORS_IN_AN_ORGANISATION}"
            _, *keys = site.sign_up(f"author{n}@example.com", organisation)
            people.append(Person((port, other_port)[n % 2], *keys))
        site.wait_for_web(sayso, port)
        site.wait_for_web(sayso, other_port)

        print(f"{options.authors} authors who begin within {options.ramp:g} s, on", end=" ")
        print(f"{psutil.cpu_count()} cores with a load of {psutil.getloadavg()[0]:.1f}", flush=True)
        try:
            authors = asyncio.run(measure(people, options, processes, database))
        finally:
            if "Traceback" in sayso.output or "WARNING" in sayso.output:
                print(sayso.output[-3000:])
        return all([report_turns(authors, database), report_events(authors, database)])


if __name__ == "__main__":
    sys.exit(0 if main() else 1)
