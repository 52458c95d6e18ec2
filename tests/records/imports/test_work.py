"""An import is all or nothing, whatever happens to its worker."""

from datetime import timedelta

import pytest
from django.core.files.storage import default_storage
from django.utils import timezone

from builder.records import sql
from builder.records.changes.actions import change_workspace, current_plan
from builder.records.imports import actions, tasks
from builder.records.imports.files import batches
from builder.records.imports.loading.loader import Loader
from builder.records.imports.models import Import
from builder.records.models import Workspace
from builder.records.workspaces import list_workspaces
from tests.records.imports import helpers as h

DEALS = "Title,Price,Client,Extra\n" + "".join(f"Deal {n},1,Bo,x{n}\n" for n in range(6))


class Killed(BaseException):
    """Nothing in the worker catches it, as nothing would catch a kill."""


@pytest.fixture
def midway(monkeypatch):
    """Calls back once, when two batches of two rows have been stored."""
    monkeypatch.setattr(batches, "BATCH_ROWS", 2)

    def arrange(happen):
        insert, calls = Loader._insert, []

        def interrupted(*args):
            calls.append(args)
            if len(calls) == 3:
                happen()
            return insert(*args)

        monkeypatch.setattr(Loader, "_insert", interrupted)

    return arrange


def die():
    raise Killed


def confirmed(owner, *into):
    return actions.confirm(h.read(owner, DEALS, *into), actor=owner)


def stored(table):
    return sql.fetch(f"SELECT COUNT(*) FROM {table.sql_name}")[0][0]


def lapse(job):
    Import.objects.filter(pk=job.pk).update(due_at=timezone.now() - timedelta(seconds=1))
    tasks.rescue_imports()


def test_a_killed_worker_shows_nothing_and_its_successor_adds_each_row_once(owner, crm, midway):
    midway(die)
    job = confirmed(owner, crm.workspace, "deal")
    with pytest.raises(Killed):
        h.worked(job)
    assert (stored(crm["deal"]), crm.titles("deal")) == (5, ["First"])
    assert h.worked(job).status == "running"  # Its lease has not run out yet.

    lapse(job)

    assert h.worked(job).status == "done"
    assert stored(crm["deal"]) == len(crm.titles("deal")) == 7
    assert h.column(crm["client"], "owed")[1] == "12.00"


def test_a_half_imported_workspace_is_never_seen(owner, api, midway):
    midway(die)
    job = confirmed(owner)
    with pytest.raises(Killed):
        h.worked(job)
    assert not list_workspaces(owner)
    assert api.get(f"/api/v1/imports/{job.uid}").json()["workspace_id"] is None

    Import.objects.update(attempts=3)
    lapse(job)

    assert "interrupted" in h.worked(job).error
    assert not Workspace.objects.exists()


def test_a_task_delivered_twice_imports_once(owner, midway):
    job = confirmed(owner)
    midway(lambda: tasks.advance(job.pk))
    h.worked(job)
    assert stored(h.table_of(h.worked(job))) == 6


def test_a_replaced_worker_writes_nothing_more(owner, midway):
    job = confirmed(owner)
    midway(lambda: (lapse(job), tasks.advance(job.pk)))
    assert stored(h.table_of(h.worked(job))) == 6


@pytest.mark.parametrize("cause", ["cancelled", "went wrong", "was changed"])
def test_a_failure_leaves_no_row_no_field_and_no_file(owner, crm, midway, cause):
    def retype():
        plan = current_plan(workspace := Workspace.objects.get())
        plan.objects[1].fields[5].type = "long_text"
        change_workspace(workspace, plan, actor=owner)

    job, names = confirmed(owner, crm.workspace, "deal"), [f.name for f in crm["deal"].fields]
    causes = {"cancelled": lambda: actions.stop(job, actor=owner), "went wrong": lambda: 1 / 0}
    midway(causes.get(cause, retype))

    job = h.worked(h.worked(job))

    assert (job.status, stored(crm["deal"])) == ("failed", 1)
    assert cause in job.error
    assert [field.name for field in crm["deal"].fields] == names
    assert not crm["deal"].hidden_imports
    assert not default_storage.exists(job.folder)


def test_old_imports_give_up_their_files_and_their_undo(owner):
    waiting, done = h.read(owner, DEALS), h.imported(owner, "A,B\nx,y\nx,y,z\nx,y\nx,y\n")
    long_ago = timezone.now() - timedelta(31)
    Import.objects.update(created_at=long_ago, finished_at=long_ago)
    tasks.rescue_imports()

    assert h.worked(waiting).status == "failed"
    assert not h.worked(done).can_undo
    assert not any(default_storage.exists(job.folder) for job in (waiting, done))
    assert stored(h.table_of(done)) == 3
