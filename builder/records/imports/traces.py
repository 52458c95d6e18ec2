"""What imports know of a record: for its history, and to forget when it is erased."""

import json
from typing import Any

from django.core.files.storage import default_storage
from django.db import transaction
from django.db.models import QuerySet

from builder.records import sql
from builder.records.history import BATCH, Entry
from builder.records.imports.loading.filling import value_of
from builder.records.imports.models import Import, Overwrite, Status
from builder.records.imports.tidying import without_rows
from builder.records.mentions import Names
from builder.records.reading import titles
from builder.records.region import Region
from builder.records.schema import Field
from builder.records.storage import Record
from builder.records.traces import Erased
from studio.text import quoted

QUOTING = ["files", "error", "plan", "questions", "answers"]


def entries_for(record: Record) -> list[Entry]:
    table = record.table
    tags = sql.fetch(f"SELECT import_id FROM {table.sql_name} WHERE id = %s", [record.id])
    jobs = Import.objects.filter(pk__in=[tag for (tag,) in tags if tag]).defer("surveys", "plan")
    entries = [Entry(record.created_at, "imported", _who(job), []) for job in jobs]
    overwrites = Overwrite.objects.filter(table_id=table.id, record_id=record.id)
    for each in overwrites.select_related("job__organisation").defer("job__surveys", "job__plan"):
        cells, region = json.loads(each.cells), Region.of(each.job.organisation)
        changes = [
            (field, _text(field, cell[1], region), _text(field, cell[2], region))
            for field in table.fields
            if (cell := cells.get(str(field.id))) and cell[0] == field.type
        ]
        who = f"The import of {quoted(each.job)}"
        entries.append(Entry(each.job.written_at or each.edited_at, "updated", who, changes))
    return entries


def forget(erased: Erased, **signal: Any) -> None:
    """A file of rejected rows that mentions them is deleted whole."""
    jobs = Import.objects.filter(workspace_id=erased.table.workspace_id)
    _forget_overwrites(Overwrite.objects.filter(job__in=jobs), erased)
    for job in jobs.filter(status__in=[Status.DONE, Status.FAILED, Status.UNDONE]):
        job.notes = [note for note in job.notes if not erased.names.are_in(note)]
        job.outcomes = [_forgetting(outcome, erased.names) for outcome in job.outcomes]
        for name in QUOTING:
            setattr(job, name, erased.distinctive.scrub(getattr(job, name)))
        job.save(update_fields=["notes", "outcomes", *QUOTING])


def _forget_overwrites(overwrites: QuerySet[Overwrite], erased: Erased) -> None:
    ids = sorted(erased.ids)
    for start in range(0, len(ids), BATCH):
        overwrites.filter(table=erased.table.id, record_id__in=ids[start : start + BATCH]).delete()
    for each in list(overwrites.filter(erased.names.candidates("cells"))):
        cells = json.loads(each.cells)
        if (scrubbed := erased.names_in(each.table_id, each.record_id).scrub(cells)) != cells:
            overwrites.filter(pk=each.pk).update(cells=json.dumps(scrubbed))


def _forgetting(outcome: dict[str, Any], names: Names) -> dict[str, Any]:
    found, path = names.are_in([outcome["notes"], outcome["examples"]]), outcome["rejected_file"]
    if path and not found:
        with default_storage.open(path) as lines:
            found = any(names.are_in(line.decode(errors="ignore")) for line in lines)
    if path and found:
        transaction.on_commit(lambda: default_storage.delete(path), robust=True)
    return without_rows(outcome) if found else outcome


def _text(field: Field, stored: Any, region: Region) -> str:
    if field.target:
        return ", ".join(titles(field.target, field.linked_ids(stored)).values())
    return field.display(value_of(field, stored), region)


def _who(job: Import) -> str:
    return str(job.author.user) if job.author else "A former member"
