"""Times an import of ten columns from upload to done, then its export. Run it with pytest:

    pytest -s tests/benchmarks/imports.py

ROWS sets the size (100,000 by default), FORMAT=xlsx imports a workbook, and TEST_DATABASE_URL
times PostgreSQL. The worker is a thread of this process, so the CPU time and the peak memory
include it, but not PostgreSQL's own. It prints figures and judges none of them.
"""

import csv
import os
import random
import resource
import time
from contextlib import contextmanager
from datetime import date, timedelta

import pytest
import xlsxwriter
from django.core.files.uploadedfile import UploadedFile
from django.db import connection

from builder.records.imports import actions
from builder.records.imports.exporting.actions import export_workspace
from builder.records.imports.undoing import undo_import

ROWS = int(os.environ.get("ROWS", 100_000))
FORMAT = os.environ.get("FORMAT", "csv")


def rows():
    dice, start = random.Random(1), date(2024, 1, 1)
    yield ["Name", "Email", "Phone", "Status", "Amount", "Qty", "Due", "Notes", "City", "Active"]
    for n in range(ROWS):
        yield [
            *(f"Person {n}", f"p{n}@example.com", f"+1202{n:07}"),
            dice.choice(["New", "Qualified", "Won", "Lost"]),
            *(dice.randrange(10**6) / 100, dice.randrange(100)),
            str(start + timedelta(dice.randrange(900))),
            *(f"A note about person {n}", f"City {dice.randrange(200)}", dice.random() < 0.5),
        ]


def write(path):
    if FORMAT == "csv":
        with path.open("w", newline="") as file:
            csv.writer(file).writerows(rows())
        return
    with xlsxwriter.Workbook(path) as book:
        sheet = book.add_worksheet()
        for number, row in enumerate(rows()):
            sheet.write_row(number, 0, row)


@contextmanager
def timed(name):
    wall, cpu = time.perf_counter(), time.process_time()
    yield
    seconds = f"{time.perf_counter() - wall:.1f} s, {time.process_time() - cpu:.1f} s of CPU"
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss // 1024
    print(f"\n{connection.vendor}, {ROWS:,} rows: {name}: {seconds}, peak {peak} MB", end="")


def wait(job, status):
    while job.due_at:
        time.sleep(0.1)
        job.refresh_from_db(fields=["due_at"])
    job.refresh_from_db()
    assert job.status == status, job.error
    return job


@pytest.mark.django_db(transaction=True)
def test_print_the_figures(owner, tmp_path):
    write(path := tmp_path / f"people.{FORMAT}")
    with timed("upload to done"), path.open("rb") as file:
        with timed("reading"):
            upload = UploadedFile(file, path.name, size=path.stat().st_size)
            job = wait(actions.start_import([upload], actor=owner), "review")
        job = wait(actions.confirm(job, actor=owner), "done")
    assert job.created == ROWS
    if ROWS <= 100_000:
        with timed("export as CSV"):
            assert sum(map(len, export_workspace(job.workspace, "csv", actor=owner).chunks))
        with timed("undo, and deleting its rows"):
            wait(undo_import(job, actor=owner), "undone")
