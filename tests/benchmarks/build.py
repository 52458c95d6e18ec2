"""Times a six-table build, a new record and a page of records. Run it with pytest:

    pytest -s tests/benchmarks/build.py

Set TEST_DATABASE_URL to time PostgreSQL. It prints figures and judges none of them.
"""

import statistics
import time
from uuid import uuid4

import pytest
from django.db import connection

from builder.records import sql
from tests.records.plans import STAGES, Built, field, formula, link, plan, table

DOUBLINGS = 15  # Three sample rows become 98,304.


def six_tables():
    """60 fields, 6 relations and 18 sample rows."""
    fields = [
        field("name"),
        field("email", "email"),
        field("phone", "phone"),
        field("status", "select", options=STAGES),
        field("amount", "currency"),
        field("quantity", "number"),
        field("due", "date"),
        field("notes", "long_text"),
        field("serial", "serial_number"),
        formula("total", "{amount} * {quantity}"),
    ]
    rows = [
        {"name": f"Row {n}", "email": "a@example.com", "status": STAGES[n], "amount": 10.5}
        | {"phone": "+12025550143", "quantity": n, "due": "2026-01-02", "notes": "A note"}
        for n in range(3)
    ]
    tables = [table(f"T{n}", *fields, sample_rows=rows) for n in range(6)]
    return plan(*tables, links=[link("next", f"T{n}", f"T{(n + 1) % 6}") for n in range(6)])


def report(name, request, runs):
    times = []
    for _ in range(runs):
        started = time.perf_counter()
        answer = request()
        times.append(time.perf_counter() - started)
        assert answer.status_code < 300, answer.content
    print(f"\n{connection.vendor}: {name}: {statistics.median(times) * 1000:.1f} ms", end="")


def fill(table):
    own = "organisation_id, created_at, updated_at, title_key, search_key"
    columns = ", ".join([own, *(field.column for field in table.columns)])
    name = table.sql_name
    for _ in range(DOUBLINGS):
        sql.run(f"INSERT INTO {name} (sample, {columns}) SELECT FALSE, {columns} FROM {name}")
    sql.run(f"ANALYZE {name}")


@pytest.mark.django_db(transaction=True)
def test_print_the_figures(api, owner):
    def build():
        return api.post("/api/v1/workspaces", {"plan": six_tables(), "creation_key": str(uuid4())})

    report("build six tables", build, 9)

    crm = Built(six_tables(), owner)
    fill(crm["t0"])
    url, values = crm.url("t0"), {"name": "New", "status": "New", "amount": "1.00"}
    report("create a record", lambda: api.post(url, {"values": values}), 30)
    for query in ("limit=50", "filter[status]=Won&sort=-amount", "search=row+2"):
        report(f"98,000 rows, {query}", lambda query=query: api.get(f"{url}?{query}"), 15)
