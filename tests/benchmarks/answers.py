"""Times roll-ups and the home page where one client has 131,072 invoices. Run it with pytest:

    pytest -s tests/benchmarks/answers.py

Set TEST_DATABASE_URL to time PostgreSQL. It prints figures and judges none of them.
"""

import statistics
import time
from itertools import count

from django.core.cache import cache
from django.db import connection

from builder.records import sql
from builder.records.recalculation import recalculate
from builder.records.region import Region
from tests.records.plans import Built, field, formula, link, plan, table

DOUBLINGS = 17


def ledger():
    owes = formula("owes", 'sum({Invoice.amount} where {Invoice.status} = "Sent")')
    status = field("status", "select", options=["Sent", "Paid"])
    invoice = field("amount", "currency"), field("due", "date"), formula("city", "{client.city}")
    return plan(
        table("Client", field("name"), field("city"), owes, formula("last", "max({Invoice.due})")),
        table("Invoice", field("title"), status, *invoice, formula("tax", "{amount} * 20%")),
        links=[link("client", "Invoice", "Client")],
    )


def report(name, work, runs=1):
    times, used = [], time.process_time()
    for _ in range(runs):
        started = time.perf_counter()
        work()
        times.append(time.perf_counter() - started)
    wall, cpu = statistics.median(times) * 1000, (time.process_time() - used) / runs * 1000
    print(f"\n{connection.vendor}: {name}: {wall:.0f} ms, with {cpu:.0f} ms of CPU here", end="")


def fill(invoices):
    own = "organisation_id, sample, created_at, updated_at, title_key, search_key"
    columns = ", ".join([own, *(field.column for field in invoices.columns)])
    name = invoices.sql_name
    for _ in range(DOUBLINGS):
        sql.run(f"INSERT INTO {name} ({columns}) SELECT {columns} FROM {name}")
    sql.run(f"UPDATE {name} SET {invoices.field('amount').column} = id * 100")
    sql.run(f"ANALYZE {name}")


def test_a_parent_with_many_children(owner, client_as):
    crm, pages, numbers = Built(ledger(), owner), client_as(owner), count(1)
    ada = crm.add("client", name="Ada")

    def add():
        return crm.add("invoice", client=ada.id, status="Sent", amount=5, due="2026-01-02")

    def home():
        assert pages.get(f"/workspaces/{crm.workspace.pk}").status_code == 200

    first = add()
    fill(crm["invoice"])
    report("recalculate every invoice", lambda: recalculate(crm["invoice"], Region()))
    report("add an invoice, counting them all", add)
    report("add an invoice", add, 21)
    report("change an amount", lambda: crm.edit(first, amount=next(numbers)), 21)
    report("change the city that all look up", lambda: crm.edit(ada, city=f"City {next(numbers)}"))
    home()
    report("home page after a change", lambda: (cache.clear(), home()), 3)
    report("home page otherwise", home, 11)
