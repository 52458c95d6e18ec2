"""Which records need which files, so that a file goes when the last of them does."""

from django.db.models import QuerySet

from builder.records.models import Attachment
from builder.records.storage import Record
from studio.references.models import Upload
from studio.references.uploads import delete_upload


def keep(record: Record) -> None:
    table = record.table
    held = {record.values[field.slug] for field in table.fields if field.type == "file"} - {None}
    for upload in Upload.objects.filter(pk__in=held) if held else []:
        Attachment.objects.get_or_create(table_id=table.id, record_id=record.id, upload=upload)


def release(attachments: QuerySet[Attachment]) -> None:
    """Let go of these, and delete the files that no other record needs."""
    others = Attachment.objects.exclude(pk__in=attachments)
    theirs = Upload.objects.filter(pk__in=attachments.values("upload"))
    for upload in theirs.exclude(pk__in=others.values("upload")):
        delete_upload(upload)
    attachments.delete()
