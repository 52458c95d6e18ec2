"""Clearing away what an import no longer needs once it has ended."""

from contextlib import suppress
from typing import Any

from django.core.files.storage import default_storage
from django.db import transaction

from builder.records.changes.models import StructureChange
from builder.records.changes.undoing import undo_change
from builder.records.imports.leases import Lease
from builder.records.imports.loading import hiding
from builder.records.imports.models import Import, Status
from builder.records.models import Workspace
from studio.errors import Refusal
from studio.references import orphans
from studio.references.storage import StorageFailed


def tidy(lease: Lease) -> None:
    job = lease.job
    if job.status != Status.DONE and job.table_ids:
        _take_back(lease)
    lasts = job.status == Status.DONE and not job.expired
    delete_files(job.folder, but=[each["rejected_file"] for each in job.outcomes if lasts])
    if not lasts:
        job.overwrites.all().delete()
    outcomes = [each if lasts else without_rows(each) for each in job.outcomes]
    lease.release(
        surveys=[], outcomes=outcomes, **({} if lasts else {"notes": [], "questions": []})
    )


def without_rows(outcome: dict[str, Any]) -> dict[str, Any]:
    return outcome | {"rejected_file": "", "examples": [], "notes": []}


def delete_files(folder: str, *, but: list[str]) -> None:
    with suppress(OSError, StorageFailed):  # What is left is swept up later, as an orphan.
        for name in default_storage.listdir(folder)[1]:
            if f"{folder}/{name}" not in but:
                default_storage.delete(f"{folder}/{name}")
        if not any(but):
            default_storage.delete(folder)


def delete_files_of(instance: Import, **signal: Any) -> None:
    transaction.on_commit(lambda: delete_files(instance.folder, but=[]), robust=True)


@orphans.keeps(f"imports/{orphans.UUID}/[^/]+")
def _still_needed(names: list[str]) -> list[str]:
    jobs = Import.objects.filter(uid__in={name.split("/")[1] for name in names})
    folders, files = set(), set()
    for job in jobs.only("uid", "status", "due_at", "outcomes"):
        if job.due_at or job.status in (Status.READING, Status.REVIEW, Status.RUNNING):
            folders.add(job.folder)
        files |= {outcome["rejected_file"] for outcome in job.outcomes}
    return [name for name in names if name in files or name.rpartition("/")[0] in folders]


def _take_back(lease: Lease) -> None:
    job = lease.job
    hiding.purge(lease)
    with hiding.locked(lease) as workspace:
        if workspace and workspace.hidden:
            workspace.delete()
        elif workspace:
            hiding.set_hidden(workspace, job.table_ids, job.pk, False)
            _undo_change(job, workspace)
        lease.save(table_ids=[])


def _undo_change(job: Import, workspace: Workspace) -> None:
    """Tables and fields stay if a later change depends on them."""
    change = StructureChange.objects.filter(workspace=workspace, pk=job.change_id or 0).first()
    if change and (actor := job.undone_by or job.author):
        with suppress(Refusal):
            undo_change(change, actor=actor)
