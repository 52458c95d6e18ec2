import pytest

from builder.records import reading, sql
from tests.records.plans import Built, field, plan, table


@pytest.mark.django_db(transaction=True)
def test_a_read_that_meets_a_dropped_column_is_answered_afresh(owner, api, monkeypatch):
    crm, find = Built(plan(table("Job", field("name"))), owner), reading.find
    crm.add("job", name="Fence")

    def stale(query, **page):
        monkeypatch.setattr(reading, "find", find)
        sql.fetch(f"SELECT f_999999 FROM {query.table.sql_name}")

    monkeypatch.setattr(reading, "find", stale)

    assert api.get(crm.url("job")).json()["count"] == 1
