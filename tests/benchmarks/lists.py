"""Times pages of a large table, and writes to it. Run it with pytest:

    pytest -s tests/benchmarks/lists.py

ROWS=1000000 sets the size, and TEST_DATABASE_URL times PostgreSQL. Each figure is a median: of
the time on the clock, and of the processor time of this process and its database connection.
"""

import json
import os
import statistics
import time
from pathlib import Path

import pytest
from django.db import connection

from builder.records import indexing, reading, saved_views, sql
from builder.records.views.places import table_url
from tests.records.grid.asking import condition, either, every
from tests.records.plans import STAGES, Built, field, plan, table

ROWS = int(os.environ.get("ROWS", 100_000))
RUNS = 11

# Each field's type, and its value in row n.
FIELDS = {
    "name": ("text", "'Customer ' || n"),
    "email": ("email", "'c' || n || '@example.com'"),
    "status": ("select", "CASE n % 4 WHEN 0 THEN 'New' WHEN 1 THEN 'Won' WHEN 2 THEN 'Lost' END"),
    "amount": ("currency", "n * 7919 % 1000003 * 100"),
    "quantity": ("number", "n * 31 % 100 * 1000000"),
    "due": ("date", None),
    "notes": ("long_text", "'Note about customer ' || n"),
    "city": ("text", "'City ' || n % 199"),
    "active": ("checkbox", "n % 3 = 0"),
}
VIEWS = {
    "no filter": {},
    "status, by amount": {"where": every(condition("status", "is", "Won")), "sort": "-amount"},
    "a date range, by name": {
        "where": every(condition("due", "gte", "2025-06-01")),
        "sort": "name",
    },
    "this or that, by date": {
        "where": either(condition("status", "is", "Won"), condition("quantity", "gt", "90")),
        "sort": "due",
    },
    "by status, then amount": {"sort": "status,amount"},
}


def fill(customers):
    due = "date('2024-01-01', (n % 900) || ' days')"
    if not sql.is_sqlite():
        due = "DATE '2024-01-01' + (n % 900)::int"
    values = ", ".join(value or due for _, value in FIELDS.values())
    columns = ", ".join(each.column for each in customers.fields)
    own = "organisation_id, sample, created_at, updated_at, title_key, search_key"
    sql.run(
        f"WITH RECURSIVE numbers(n) AS (SELECT CAST(1 AS bigint) UNION ALL "
        f"SELECT n + 1 FROM numbers WHERE n < {ROWS}) "
        f"INSERT INTO {customers.sql_name} ({own}, {columns}) "
        f"SELECT {customers.schema.organisation_id}, FALSE, CURRENT_TIMESTAMP, CURRENT_TIMESTAMP, "
        f"'customer ' || n, 'customer ' || n || ' note about customer ' || n, {values} FROM numbers"
    )


def processor_seconds(backend):
    """The server is on this machine, and Linux counts in nanoseconds."""
    theirs = Path(f"/proc/{backend}/schedstat").read_text().split()[0] if backend else 0
    return time.process_time() + int(theirs) / 1e9


def report(name, request, runs=RUNS, before=lambda: None):
    backend = None if sql.is_sqlite() else sql.fetch("SELECT pg_backend_pid()")[0][0]
    clock, processor = [], []
    for _ in range(runs):
        before()
        started = time.perf_counter(), processor_seconds(backend)
        answer = request()
        clock.append(time.perf_counter() - started[0])
        processor.append(processor_seconds(backend) - started[1])
        assert answer.status_code < 300, answer.content
    figures = (statistics.median(times) * 1000 for times in (clock, processor))
    print(
        f"\n{connection.vendor}, {ROWS:,} rows: {name}: %.1f ms, %.1f of CPU" % tuple(figures),
        end="",
    )


@pytest.mark.django_db(transaction=True)
def test_print_the_figures(api, owner, client_as, monkeypatch):
    monkeypatch.setattr(indexing, "enqueue", lambda task, *args, on: task(*args))
    if not sql.is_sqlite():
        sql.run("SET max_parallel_workers_per_gather = 0")  # So that all its work is counted.
    options = {"select": {"options": STAGES}}
    fields = [field(name, type, **options.get(type, {})) for name, (type, _) in FIELDS.items()]
    crm = Built(plan(table("Customer", *fields)), owner)
    fill(crm["customer"])
    url, browser = crm.url("customer"), client_as(owner)

    def get(name, runs=RUNS, url=url, before=lambda: None, **asked):
        report(name, lambda: api.get(url, asked), runs, before)

    def write():
        """So that no count is remembered."""
        crm.add("customer")

    unsaved = {"filter[status]": "Won", "sort": "-amount"}
    get("the first ask, with building its index", 1, **unsaved)
    get("filtered and sorted", **unsaved)
    get("filtered and sorted, after a write", before=write, **unsaved)
    values = {"name": "New", "status": "New", "amount": "1.00", "due": "2026-01-01"}
    report("create a record", lambda: api.post(url, {"values": values}))

    for name, settings in VIEWS.items():
        view = saved_views.create_view(crm["customer"], settings, actor=owner)
        query = saved_views.query_of(view)
        deep = reading.find(query, limit=1, offset=reading.count(query) * 9 // 10).next
        get(f"view “{name}”", view=view.id)
        get(f"view “{name}”, after a write", 5, before=write, view=view.id)
        get(f"view “{name}”, nine tenths in", view=view.id, cursor=deep)
    grid = table_url(crm["customer"], view=view.id)
    report("the grid’s page, with 100 rows", lambda: browser.get(grid))
    get("a sum", 3, url.replace("records", "totals"), **{"total[amount]": "sum"})
    get("a search", 3, before=write, search="customer 4242")
    get(
        "“contains”",
        3,
        before=write,
        where=json.dumps(every(condition("notes", "contains", "4242"))),
    )

    many = {"ids": list(range(1, 1_001)), "values": {"city": "Leeds"}}
    report("edit 1,000", lambda: api.post(url.replace("records", "update-many"), many), 1)
    report("delete 1,000", lambda: api.post(url.replace("records", "delete-many"), many), 1)
