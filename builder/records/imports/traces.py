"""What imports know of a record: for its history, and to forget when it is erased."""

import json
from collections.abc import Collection
from typing import Any

from django.core.files.storage import default_storage
from django.db import transaction

from builder.records import sql
from builder.records.history import Entry
from builder.records.imports.loading.filling import value_of
from builder.records.imports.models import Import, Overwrite, Status
from builder.records.imports.tidying import without_rows
from builder.records.reading import titles
from builder.records.region import Region
from builder.records.schema import Field, Table
from builder.records.storage import Record
from studio.text import quoted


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


def forget(table: Table, record_id: int, texts: Collection[str], **signal: Any) -> None:
    """A file of rejected rows that mentions the record is deleted whole."""
    Overwrite.objects.filter(table_id=table.id, record_id=record_id).delete()
    words = [text.casefold() for text in texts]
    for job in Import.objects.filter(workspace_id=table.workspace_id, status=Status.DONE):
        job.notes = [note for note in job.notes if not _mentions(note, words)]
        job.outcomes = [_forgetting(outcome, words) for outcome in job.outcomes]
        job.save(update_fields=["notes", "outcomes"])


def _forgetting(outcome: dict[str, Any], words: list[str]) -> dict[str, Any]:
    found, path = _mentions(" ".join(outcome["notes"]), words), outcome["rejected_file"]
    if path and not found:
        with default_storage.open(path) as lines:
            found = any(_mentions(line.decode(errors="ignore"), words) for line in lines)
    if path and found:
        transaction.on_commit(lambda: default_storage.delete(path), robust=True)
    return without_rows(outcome) if found else outcome


def _mentions(text: str, words: list[str]) -> bool:
    return any(word in text.casefold() for word in words)


def _text(field: Field, stored: Any, region: Region) -> str:
    if field.target:
        return ", ".join(titles(field.target, field.linked_ids(stored)).values())
    return field.display(value_of(field, stored), region)


def _who(job: Import) -> str:
    return str(job.author.user) if job.author else "A former member"
