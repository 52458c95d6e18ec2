"""How long changes take on 100,000 records: `pytest -s tests/benchmarks/changes.py`."""

from time import perf_counter, process_time

from django.db import connection

from builder.records import sql
from tests.records.changes.helpers import Hotel

ROWS = 100_000


def fill(hotel):
    table = hotel["booking"]
    names = ("title", "status", "note", "nights", "rate")
    columns = ", ".join(table.field(name).column for name in names)
    sql.run(
        f"WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < {ROWS}) "
        f"INSERT INTO {table.sql_name} "
        f"(organisation_id, sample, created_at, updated_at, search_key, {columns}) "
        f"SELECT {hotel.actor.organisation_id}, FALSE, CURRENT_TIMESTAMP, CURRENT_TIMESTAMP, '', "
        "'Stay ' || i, CASE i % 3 WHEN 0 THEN 'New' ELSE 'Done' END, "
        "CASE i % 100 WHEN 0 THEN 'ask' ELSE '$' || i || '.50' END, 2000000, 805000 FROM n"
    )
    hotel.change(hotel.setting("booking.total", formula="{rate} * {nights}"))


def timed(work, *args):
    """SQLite works in this process, whose own time does not depend on what else is running."""
    clock = process_time if sql.is_sqlite() else perf_counter
    start = clock()
    return work(*args), clock() - start


def test_changes(owner):
    hotel = Hotel(owner)
    fill(hotel)
    options = ["Open", "Confirmed", "Done"]
    edits = {
        "add a field": hotel.adding("deposit", "currency"),
        "rename a field": hotel.setting("booking.rate", name="price"),
        "rename an option": hotel.setting("booking.status", {"New": "Open"}, options=options),
        "add a formula": hotel.adding("double", "calculation", formula="{rate} * 2"),
        "text to money": hotel.setting("booking.note", type="currency"),
        "remove a text field": hotel.removing("booking.note"),
    }
    print(f"\n{connection.vendor}, seconds to preview, apply and undo")
    for name, edit in edits.items():
        _, previewing = timed(hotel.preview, edit)
        change, applying = timed(hotel.change, edit)
        _, undoing = timed(hotel.undo, change)
        print(f"{name:22}{previewing:6.2f}{applying:6.2f}{undoing:6.2f}")
