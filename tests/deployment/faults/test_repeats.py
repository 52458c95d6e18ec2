"""What arrives many times is done once."""

import threading
import uuid
from collections import Counter
from concurrent.futures import ThreadPoolExecutor

import pytest
import redis

from tests.deployment.faults.production import ROWS
from tests.services import wait_for

CROWD = 20


def all_at_once(send):
    ready = threading.Barrier(CROWD)

    def one(_):
        ready.wait()
        return send()

    with ThreadPoolExecutor(CROWD) as pool:
        answers = list(pool.map(one, range(CROWD)))
    assert Counter(answer.status_code for answer in answers) == {202: 1, 409: CROWD - 1}
    return {answer.json()["message"] for answer in answers if answer.status_code == 409}


@pytest.mark.parametrize("request_id", [lambda: "the same", uuid.uuid4], ids=["resent", "distinct"])
def test_twenty_approvals_build_once(production, author, request_id):
    path, tables = author.planned(), production.record_tables
    gate = {"gate_id": author.get(path)["gate"]["id"]}

    all_at_once(
        lambda: author.api.post(f"{path}/confirm", json=gate | {"request_id": str(request_id())})
    )

    design = author.settled(path)
    assert design["workspace_id"] and len(design["messages"]) == 4
    assert len(production.record_tables - tables) == 2


def test_twenty_confirmations_import_once(production, author):
    path, tables = author.reviewed(), production.record_tables

    refusals = all_at_once(lambda: author.api.post(f"{path}/confirm", json={}))

    assert all("already" in refusal for refusal in refusals)
    assert author.records(author.settled(path)["workspace_id"]) == [ROWS]
    [table] = production.record_tables - tables
    assert production.count(table) == ROWS


def test_a_broker_that_delivers_everything_thrice_builds_and_imports_once(production, author):
    design, job, tables = author.planned(), author.reviewed(), production.record_tables
    production.sayso.kill("worker")
    author.approve(design)
    author.run_import(job)
    with redis.Redis.from_url(production.redis.url) as broker:
        for queue in ("turns", "builds"):
            broker.rpush(queue, *broker.lrange(queue, 0, -1) * 2)
        production.sayso.start_worker()
        wait_for(lambda: not broker.exists("turns", "builds"), "every copy to be taken")

    built = author.settled(design)
    assert built["workspace_id"] and len(built["messages"]) == 4
    assert author.records(author.settled(job)["workspace_id"]) == [ROWS]
    assert len(production.record_tables - tables) == 3
