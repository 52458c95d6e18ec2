"""A provider goes wrong after a plan was approved, when its tables still need their fields."""

import pytest

from tests.engines.providers import Failure, Raw, Said, Silence

# Sayso has no fields of its own for either, so with no model there is nothing to build from.
UNUSUAL = "Exactly these tables:\n- Canoes\n- Kayaks"
SOON = {"Retry-After": "0.01"}
BUSY = "is busy or having trouble. Try again in a moment."
NONSENSE = {
    "garbage": Raw(b"<html>\xff Welcome to our proxy", "text/html"),
    "half an answer": Said('{"fields": [{"name": "Le'),
    "cut off": Said('{"fields": [{"name": "Le', stop="length"),
}


def fails_and_is_built_by_retry(production, author, fault, advice):
    path, tables = author.planned(UNUSUAL), production.record_tables
    production.model.fault = fault
    author.approve(path)

    failed = author.settled(path)
    assert failed["turn"]["status"] == "failed" and advice in failed["turn"]["error"]
    assert f"{advice} Retry" in author.reads(path)
    assert (failed["gate"]["type"], production.record_tables) == ("plan", tables)

    production.model.fault = None
    author.post(f"{path}/messages", intent="retry")
    assert author.settled(path)["workspace_id"]
    assert len(production.record_tables - tables) == 2


@pytest.mark.parametrize("status", [429, 500])
def test_a_busy_provider_builds_nothing_and_keeps_the_plan(production, author, status):
    fails_and_is_built_by_retry(production, author, Failure(status, headers=SOON), BUSY)


@pytest.mark.parametrize("fault", NONSENSE)
def test_nonsense_never_reaches_a_table_and_the_author_is_told(production, author, fault):
    path = author.planned()
    production.model.fault = NONSENSE[fault]
    author.approve(path)

    built = author.settled(path)
    assert "basic fields" in built["messages"][-1]["text"]
    assert len(author.records(built["workspace_id"])) == 2


def test_silence_is_given_up_on(production, author):
    production.sayso.kill("worker")
    production.sayso.start_worker(SAYSO_MODEL_SECONDS="2")
    try:
        advice = "took too long to answer. Try again."
        fails_and_is_built_by_retry(production, author, Silence(), advice)
    finally:
        production.sayso.kill("worker")
        production.sayso.start_worker()
