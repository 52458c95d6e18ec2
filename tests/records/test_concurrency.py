from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

import pytest
from django.db import connection

from builder.records.build import build_workspace
from builder.records.samples import count_samples
from builder.records.validation import parse_plan
from studio.accounts.tenancy import acting_for
from tests.records.plans import Built, sales

pytestmark = pytest.mark.django_db(transaction=True)
THREADS = 4


def together(actor, work):
    start = Barrier(THREADS)

    def run(_):
        try:
            with acting_for(actor.organisation):
                start.wait()
                return work()
        finally:
            connection.close()

    with ThreadPoolExecutor(THREADS) as pool:
        return list(pool.map(run, range(THREADS)))


def test_concurrent_repeats_build_once(owner):
    plan = parse_plan(sales())

    builds = together(owner, lambda: build_workspace(plan, actor=owner, creation_key="same"))

    assert sum(built.created for built in builds) == 1
    [workspace] = {built.workspace for built in builds}
    assert count_samples(workspace) == 3


def test_concurrent_writers_get_their_own_serial_numbers_and_fire_a_rule_once(owner):
    crm = Built(sales(), owner)
    deal = crm.add("deal", stage="New")

    def work():
        crm.edit(deal, stage="Won")
        return [crm.add("deal").values["number"] for _ in range(5)]

    numbers = [number for batch in together(owner, work) for number in batch]

    assert sorted(numbers) == list(range(3, 3 + 5 * THREADS))
    assert crm.titles("task") == ["Say thanks"]
