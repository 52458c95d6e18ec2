"""CSV, alone or several in a zip. Each is sent as it is written."""

import csv
import io
import zipfile
from collections.abc import Callable, Iterable, Iterator
from typing import Any

from django.utils import timezone

from builder.records.fields import ALL_TYPES
from builder.records.imports import manifests
from builder.records.imports.escaping import escape
from builder.records.imports.exporting.listings import Listing
from builder.records.region import Region


def as_text(type: str, region: Region) -> Callable[[Any], str]:
    """Only text is escaped. A negative number is no formula, and must stay a number."""
    if type == "percent":
        return lambda value: f"{ALL_TYPES[type].to_json(value)}%"
    if type in ("number", "currency", "rating", "serial_number", "date"):
        return ALL_TYPES[type].to_json
    if type == "datetime":
        zone = region.zone
        return lambda value: value.astimezone(zone).isoformat(" ")
    if type == "checkbox":
        return lambda value: "TRUE" if value else "FALSE"
    return escape


def csv_of(listing: Listing, region: Region) -> Iterator[bytes]:
    # Without the mark, Excel takes UTF-8 for a local encoding.
    yield "\ufeff".encode() + _lines([map(escape, listing.headings)])
    writers = [as_text(type, region) for type in listing.types]
    for rows in listing.batches():
        yield _lines(
            ["" if cell is None else write(cell) for write, cell in zip(writers, row, strict=True)]
            for row in rows
        )


def zip_of(
    listings: list[Listing], manifest: manifests.Manifest, region: Region
) -> Iterator[bytes]:
    files = [(f"{listing.name}.csv", csv_of(listing, region)) for listing in listings]
    structure = manifest.model_dump_json(exclude_defaults=True).encode()
    return zipped([*files, (manifests.FILE, [structure])])


def zipped(files: Iterable[tuple[str, Iterable[bytes]]]) -> Iterator[bytes]:
    pipe = _Pipe()
    with zipfile.ZipFile(pipe, "w") as archive:
        for name, chunks in files:
            with archive.open(_entry(name), "w", force_zip64=True) as member:
                for chunk in chunks:
                    member.write(chunk)
                    yield pipe.drain()
    yield pipe.drain()


def _entry(name: str) -> zipfile.ZipInfo:
    entry = zipfile.ZipInfo(name, timezone.localtime().timetuple()[:6])
    entry.compress_type = zipfile.ZIP_DEFLATED
    return entry


def _lines(rows: Iterable[Iterable[str]]) -> bytes:
    text = io.StringIO()
    # Where a spreadsheet splits at semicolons, an unquoted "a;=1+1" would give a formula.
    csv.writer(text, quoting=csv.QUOTE_ALL).writerows(rows)
    return text.getvalue().encode()


class _Pipe(io.RawIOBase):
    """It cannot seek, so zipfile never goes back to what has been sent."""

    def __init__(self) -> None:
        self.written = bytearray()

    def write(self, data: Any) -> int:
        self.written += data
        return len(data)

    def drain(self) -> bytes:
        data, self.written = bytes(self.written), bytearray()
        return data
