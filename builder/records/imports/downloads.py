"""Sending a file while it is still being made."""

from collections.abc import AsyncIterator, Iterator
from pathlib import PurePosixPath

from asgiref.sync import sync_to_async
from django.core.files.storage import default_storage
from django.core.handlers.asgi import ASGIRequest
from django.http import HttpRequest, StreamingHttpResponse
from django.utils.http import content_disposition_header

from builder.records.imports.exporting.actions import Export
from builder.records.imports.exporting.texts import zipped
from builder.records.imports.models import Import
from studio.accounts.tenancy import acting_for, current_organisation
from studio.errors import NotFound

MEDIA_TYPES = {
    ".csv": "text/csv; charset=utf-8",
    ".zip": "application/zip",
    ".xlsx": "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
}


def download(request: HttpRequest, export: Export) -> StreamingHttpResponse:
    organisation = current_organisation()

    def step() -> bytes | None:
        with acting_for(organisation):  # The request's own has ended by now.
            return next(export.chunks, None)

    async def chunks() -> AsyncIterator[bytes]:
        while (chunk := await sync_to_async(step)()) is not None:
            yield chunk

    # Django reads an iterator of the wrong kind to its end before it sends anything.
    content = chunks() if isinstance(request, ASGIRequest) else iter(step, None)
    headers = {
        "Content-Disposition": content_disposition_header(True, export.name),
        "Cache-Control": "private, no-store",
    }
    return StreamingHttpResponse(
        content, MEDIA_TYPES[PurePosixPath(export.name).suffix], headers=headers
    )


def rejected_rows(job: Import, table: str = "") -> Export:
    """A CSV, or a zip of them where several tables had rows left out."""
    found = [o for o in job.outcomes if o["rejected_file"] and table in ("", o["slug"])]
    if not found:
        raise NotFound("This import has no rows that were left out.")
    if len(found) == 1:
        return Export(f"{found[0]['slug']} (left out).csv", _chunks(found[0]["rejected_file"]))
    names = [f"{number} {each['slug']}.csv" for number, each in enumerate(found, 1)]
    files = zip(names, (_chunks(each["rejected_file"]) for each in found), strict=True)
    return Export("Rows left out.zip", zipped(files))


def _chunks(path: str) -> Iterator[bytes]:
    with default_storage.open(path) as file:
        yield from file.chunks()
