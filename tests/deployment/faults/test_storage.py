"""Storage that refuses a write, at each point where an import makes one."""

import resource
from contextlib import contextmanager

import psutil

from tests.deployment.faults.production import ROWS
from tests.services import wait_for

ADVICE = "as file storage failed: File too large. Try again"
MANY_BAD_ROWS = "A row,that,has,too,many,cells\n" * 300
ROOM = 10_000


@contextmanager
def no_room(production, command):
    """The system itself refuses the process a larger file, which also binds root."""
    process = psutil.Process(production.sayso.running(command).pid)
    before = process.rlimit(resource.RLIMIT_FSIZE)
    process.rlimit(resource.RLIMIT_FSIZE, (ROOM, before[1]))
    try:
        yield
    finally:
        process.rlimit(resource.RLIMIT_FSIZE, before)


def files(production):
    return {
        each for each in (production.sayso.folder / "data/uploads").rglob("*") if each.is_file()
    }


def fails_and_says_why(author, path):
    job = author.settled(path)
    assert (job["status"], job["workspace_id"]) == ("failed", None)
    assert ADVICE in job["error"] and ADVICE in author.reads(path)


def test_an_upload_is_refused_and_no_part_of_it_stays(production, author):
    before = files(production), author.get("/imports")["count"]

    with no_room(production, "start"):
        refused = author.upload()

    assert refused.status_code == 503 and ADVICE in refused.json()["message"]
    assert (files(production), author.get("/imports")["count"]) == before


def test_files_that_cannot_be_worked_on_fail_their_import(production, author):
    with no_room(production, "worker"):
        fails_and_says_why(author, f"/imports/{author.upload().json()['id']}")


def test_an_import_that_cannot_keep_its_rejected_rows_is_taken_back(production, author):
    tables, before = production.record_tables, files(production)
    path = author.reviewed(MANY_BAD_ROWS)

    with no_room(production, "worker"):
        author.run_import(path)
        fails_and_says_why(author, path)

    wait_for(lambda: (production.record_tables, files(production)) == (tables, before), "tidying")
    author.run_import(again := author.reviewed(MANY_BAD_ROWS))
    assert author.records(author.settled(again)["workspace_id"]) == [ROWS]
