"""Each part of an installation is killed while a turn, two builds and an import are half done."""

import json
from contextlib import ExitStack, closing

import pytest
from websockets.exceptions import ConnectionClosed

from tests.deployment.faults.production import ROWS, words_in
from tests.sketch.business.examples import BRIEF

MADE = ("records_workspace", "agents_agent", "sketch_page")
ADVICE = "Try again in a minute"


class HalfDone:
    def __init__(self, production, author):
        self.production, self.author, self.pauses = production, author, ExitStack()
        self.turn, self.build = author.planned(), author.planned()
        self.business, self.job = author.planned(BRIEF, "business"), author.reviewed()
        self.made, self.shown = self.count_made(), author.workspaces
        self.accepted = {}

    def count_made(self):
        return [self.production.count(table) for table in MADE]

    def begin(self):
        production, author = self.production, self.author
        reply = f"NEW.role = 'assistant' AND NEW.design_id = '{self.build.rpartition('/')[2]}'"
        last_batch = f"NEW.status = 'running' AND NEW.rows_done = {ROWS}"
        pauses = [
            self.pauses.enter_context(closing(production.pause(*point)))
            for point in (
                ("INSERT ON conversations_message", reply),  # Its tables are made, not committed.
                ("INSERT ON agents_agent",),  # Its workspace is committed.
                ("UPDATE ON imports_import", last_batch),  # Its first batch is committed.
            )
        ]
        for design in (self.business, self.build):
            self.accepted[design] = author.approve(design)
            pauses[design == self.business].wait()
        author.run_import(self.job)
        pauses[2].wait()
        production.model.hold()
        self.accepted[self.turn] = author.approve(self.turn)
        assert production.model.waiting.wait(60)
        self.shows_only_what_is_whole()

    def go_on(self):
        self.pauses.close()
        self.production.model.release()

    def shows_only_what_is_whole(self):
        assert self.author.workspaces == self.shown + 1  # The business's.
        assert self.author.get(self.job)["workspace_id"] is None
        assert "Importing" in self.author.reads(self.job)
        assert "Thinking" in self.author.reads(self.build)

    def ends_with_each_thing_made_once(self):
        author = self.author
        for path, accepted in self.accepted.items():
            design = author.settled(path)
            turn, said = design["turn"], [each["text"] for each in design["messages"]]
            assert (turn["id"], turn["status"]) == (accepted["turn"]["id"], "done"), turn
            assert said[:-1] == [each["text"] for each in accepted["messages"]]
            assert " is ready" in author.reads(path)
        assert len(author.records(author.get(self.build)["workspace_id"])) == 2
        assert "<form" in author.pages.get(author.get(self.business)["page_url"]).text

        job = author.settled(self.job)
        assert job["status"] == "done", job["error"]
        assert author.records(job["workspace_id"]) == [ROWS]
        assert [now - before for now, before in zip(self.count_made(), self.made, strict=True)] == [
            4,
            1,
            1,
        ]
        known = self.production.query("SELECT id FROM records_storedtable")
        assert self.production.record_tables == {f"obj_{id}" for [id] in known}
        assert self.production.count(f"obj_{self.imported_table(job)}") == ROWS  # None is hidden.

    def imported_table(self, job):
        sql = "SELECT id FROM records_storedtable WHERE workspace_id = %s"
        return self.production.query(sql, job["workspace_id"])[0][0]


@pytest.fixture
def work(production, author):
    work = HalfDone(production, author)
    with work.pauses:
        work.begin()
        yield work


def listen(author, work):
    """A socket on the turn, which replays whatever followed its approval."""
    return author.socket(f"{work.turn}/socket?after={work.accepted[work.turn]['last_event']}")


def hears_the_whole_turn(socket):
    events = []
    while not events or events[-1]["type"] != "assistant:done":
        events.append(json.loads(socket.recv(timeout=90)))
    numbers = [event["number"] for event in events if event["type"] != "heartbeat"]
    assert numbers == list(range(numbers[0], numbers[-1] + 1))
    assert events[-1]["status"] == "done"


def test_a_killed_workers_work_is_finished_by_the_next(production, author, work):
    with listen(author, work) as socket:
        production.sayso.kill("worker")
        work.go_on()
        work.shows_only_what_is_whole()
        production.sayso.start_worker()

        work.ends_with_each_thing_made_once()
        hears_the_whole_turn(socket)


def test_work_goes_on_without_the_web_server(production, author, work):
    production.sayso.kill("start")
    work.go_on()
    production.sayso.start_server()

    work.ends_with_each_thing_made_once()
    with listen(author, work) as socket:
        hears_the_whole_turn(socket)


def test_redis_may_lose_its_queue_and_take_no_more(production, author, work):
    with listen(author, work) as socket:
        with production.sayso.frozen("worker"):
            queued = author.describe()
            production.redis.crash()
        try:
            unsent, unread = author.describe(), author.upload().json()
            work.go_on()
            work.ends_with_each_thing_made_once()
            hears_the_whole_turn(socket)
        finally:
            production.redis.start()

    for design in map(author.settled, (queued, unsent)):
        assert (design["gate"]["type"], len(design["messages"])) == ("plan", 2)
    assert author.settled(f"/imports/{unread['id']}")["status"] == "review"


def test_work_outlasts_postgresql_and_requests_say_that_it_is_away(production, author, work):
    with listen(author, work) as socket, production.postgresql.down():
        work.go_on()
        refused = author.api.get(work.turn)
        page = author.pages.get(work.turn)
        toast = author.pages.get(work.turn, headers={"HX-Request": "true"})
        with pytest.raises(ConnectionClosed) as closed:
            hears_the_whole_turn(socket)

    assert {refused.status_code, page.status_code, toast.status_code} == {503}
    assert refused.json()["code"] == "unavailable" and refused.headers["Retry-After"]
    assert all(ADVICE in said for said in (refused.json()["message"], words_in(page), toast.text))
    assert closed.value.rcvd.code == 4503
    work.ends_with_each_thing_made_once()
    with listen(author, work) as socket:
        hears_the_whole_turn(socket)


def test_a_connection_that_is_cut_fails_no_work(production, work):
    """As in a failover: the database is back before the worker can write that it failed."""
    production.query("SELECT pg_terminate_backend(pid) FROM pg_locks WHERE NOT granted")
    work.go_on()

    work.ends_with_each_thing_made_once()
