import random

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from builder.records import bulk, indexing, reading, restoring, revisions, trash, writing
from builder.records.querying import Query
from tests.records.plans import STAGES, Built, field, plan, table

pytestmark = pytest.mark.django_db(transaction=True)


@pytest.fixture
def jobs(owner, monkeypatch):
    monkeypatch.setattr(indexing, "LARGE_TABLE", 1)
    monkeypatch.setattr(indexing, "notice", lambda query: None)
    monkeypatch.setattr(revisions, "BLOCK", 2)
    monkeypatch.setattr(revisions, "KEPT_CHARACTERS", 9)
    stage = field("stage", "select", options=STAGES)
    built = Built(plan(table("Job", field("name", "text"), stage)), owner)
    for number in range(12):
        built.add("job", name=f"Job {number}", stage=STAGES[number % 2])
    return built


def test_a_remembered_count_is_always_the_true_one(jobs, owner):
    dice = random.Random(7)
    query = Query(jobs["job"], filters={"stage": STAGES[0]})
    writes = [
        lambda some: jobs.add("job", name="New", stage=dice.choice(STAGES)),
        lambda some: jobs.edit(some[0], stage=dice.choice(STAGES)),
        lambda some: writing.delete_record(jobs["job"], some[0].id, actor=owner),
        lambda some: bulk.save_rows(
            jobs["job"], [bulk.Edit(each.id, {"stage": STAGES[0]}) for each in some], actor=owner
        ),
        lambda some: (
            (gone := trash.in_trash(jobs.workspace))
            and restoring.restore(jobs.workspace, gone, actor=owner)
        ),
    ]
    for _ in range(30):
        for write in dice.choices(writes, k=dice.choice([1, 1, 4])):
            write(dice.sample(jobs.all("job"), 3))

        stages = [record.values["stage"] for record in jobs.all("job", limit=500)]
        assert reading.count(query) == stages.count(STAGES[0])


def test_a_write_costs_a_recount_of_its_own_block_only(jobs):
    query, [first, *_] = Query(jobs["job"], filters={"stage": STAGES[0]}), jobs.all("job")
    for name in ("Once", "Twice"):
        reading.count(query)
        jobs.edit(first, name=name)
    jobs.edit(first, stage=STAGES[1])

    with CaptureQueriesContext(connection) as queries:
        assert reading.count(query) == 5

    [counted] = [each["sql"] for each in queries if "COUNT" in each["sql"]]
    assert "id >= 0 AND id < 2" in counted
