"""Telling what a file is by its content, whatever it is called."""

import lzma
import zipfile
import zlib
from collections.abc import Iterator, Mapping
from itertools import islice
from pathlib import PurePosixPath
from typing import IO

from django.template.defaultfilters import filesizeformat
from pydantic import ValidationError

from builder.records.imports import limits, manifests
from builder.records.imports.files.delimited import SEPARATORS, read_delimited
from builder.records.imports.files.grids import Grid
from builder.records.imports.files.workbooks import read_workbook
from studio.errors import Invalid, TooLarge
from studio.text import quoted

ZIP, OLD_OFFICE = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
BOOK = "xl/workbook.xml"
TEXT_ENDINGS = (".csv", ".tsv", ".txt")
# What reading a damaged, locked or oddly packed zip raises.
ZIP_ERRORS = (
    zipfile.BadZipFile,
    zlib.error,
    lzma.LZMAError,
    EOFError,
    NotImplementedError,
    RuntimeError,
    UnicodeDecodeError,
)


def grids_in(name: str, stream: IO[bytes], encodings: Mapping[str, str]) -> Iterator[Grid]:
    """Each grid must be read before the next is asked for. `encodings` are chosen ones, by file."""
    archive = check_container(name, stream)
    if archive is None:
        yield read_delimited(name, stream, encodings.get(name, ""))
    elif _is_workbook(archive):
        yield from (grid for grid in read_workbook(name, stream) if grid.name != manifests.SHEET)
    else:
        separators = "," if manifests.FILE in archive.namelist() else SEPARATORS
        for member in _members(archive):
            inner = PurePosixPath(member.filename).name
            with archive.open(member) as packed:
                yield read_delimited(inner, packed, encodings.get(inner, ""), separators)


def manifest_in(name: str, stream: IO[bytes]) -> manifests.Manifest | None:
    """None unless this is one of our own exports. One that was tampered with is a plain file."""
    archive, text = check_container(name, stream), b""
    if archive and manifests.FILE in archive.namelist():
        with archive.open(manifests.FILE) as packed:
            text = packed.read(limits.MAX_MANIFEST)
    elif archive and _is_workbook(archive) and manifests.SHEET.encode() in archive.read(BOOK):
        for grid in read_workbook(name, stream):
            if grid.name == manifests.SHEET:
                cells = ["".join(cells) for _, cells in islice(grid.rows, 1_000)]
                text = manifests.from_pieces(cells).encode()
    try:
        return manifests.Manifest.model_validate_json(text)
    except ValidationError:
        return None


def check_container(name: str, stream: IO[bytes]) -> zipfile.ZipFile | None:
    """Refuse what can be refused without unpacking it. A text file has no container."""
    stream.seek(0)
    start = stream.read(4)
    stream.seek(0)
    if start == OLD_OFFICE:
        raise Invalid(
            f"{quoted(name)} is an old Excel file, or has a password. "
            "Save it as XLSX or CSV, with no password."
        )
    if start != ZIP:
        return None
    try:
        archive = zipfile.ZipFile(stream)
        if any(part.header_offset < 0 for part in archive.infolist()):
            raise zipfile.BadZipFile  # Bytes are missing, which zipfile finds only as it seeks.
    except (*ZIP_ERRORS, ValueError, OSError):
        raise Invalid(f"{quoted(name)} is damaged or incomplete. Save it again.") from None
    parts = archive.infolist()
    _check_size(name, "unpacks to", parts, limits.MAX_UNPACKED)
    if _is_workbook(archive):
        held = [p for p in parts if p.filename.endswith(".xml") and "sheets/" not in p.filename]
        _check_size(name, "has shared texts and styles of", held, limits.MAX_UNSTREAMED)
    elif members := _members(archive):
        _check_size(name, "unpacks to", members, limits.MAX_BYTES)
    else:
        raise Invalid(f"{quoted(name)} holds no sheets that can be read. Save it as XLSX or CSV.")
    return archive


def _check_size(name: str, verb: str, parts: list[zipfile.ZipInfo], limit: int) -> None:
    # zipfile never unpacks more than a part's stated size.
    if (size := sum(part.file_size for part in parts)) > limit:
        sizes = f"{filesizeformat(size)}; the limit is {filesizeformat(limit)}"
        raise TooLarge(f"{quoted(name)} {verb} {sizes}.")


def _is_workbook(archive: zipfile.ZipFile) -> bool:
    return BOOK in archive.namelist()


def _members(archive: zipfile.ZipFile) -> list[zipfile.ZipInfo]:
    return [
        part
        for part in archive.infolist()
        if part.filename.lower().endswith(TEXT_ENDINGS)
        and not PurePosixPath(part.filename).name.startswith(".")
    ]
