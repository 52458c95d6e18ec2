"""The file itself: a zip of checksummed parts, written and read a piece at a time."""

import hashlib
import os
import zipfile
import zlib
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import IO

from pydantic import ValidationError

from config.backup.manifest import FORMAT, Label, Manifest, Part
from studio.errors import Conflict, Invalid

MANIFEST = "manifest.json"
# What reading a damaged zip raises. A wrong offset is an OSError, and a wrong flag a RuntimeError.
DAMAGE = (zipfile.BadZipFile, zlib.error, EOFError, KeyError, OSError, RuntimeError, ValueError)


class Writer:
    def __init__(self, zip: zipfile.ZipFile) -> None:
        self._zip = zip

    def add(self, entry: str, chunks: Iterable[bytes]) -> Part:
        sha256, size = hashlib.sha256(), 0
        with self._zip.open(entry, "w", force_zip64=True) as packed:
            for chunk in chunks:
                sha256.update(chunk)
                size += packed.write(chunk)
        return Part(entry=entry, size=size, sha256=sha256.hexdigest())

    def finish(self, manifest: Manifest) -> None:
        self.add(MANIFEST, [manifest.model_dump_json().encode()])


@contextmanager
def writing(path: Path) -> Iterator[Writer]:
    """The file appears only once it is whole, and only its owner can read it."""
    if path.exists():
        raise Conflict(f"{path} exists already. Name a new file.")
    try:
        with TemporaryDirectory(dir=path.parent, prefix=f"{path.name}.part-") as folder:
            (part := Path(folder, path.name)).touch(mode=0o600)
            with part.open("wb") as file:
                with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as zip:
                    yield Writer(zip)
                file.flush()
                os.fsync(file.fileno())
            part.rename(path)
    except OSError as error:
        raise Conflict(f"{path} cannot be written: {error.strerror}.") from None


class Reader:
    def __init__(self, zip: zipfile.ZipFile, manifest: Manifest) -> None:
        self._zip, self.manifest = zip, manifest

    def open(self, part: Part) -> IO[bytes]:
        return self._zip.open(part.entry)


@contextmanager
def reading(path: Path) -> Iterator[Reader]:
    """Every checksum has been verified by the time that this yields."""
    try:
        file = path.open("rb")
    except OSError as error:
        raise Invalid(f"{path} cannot be read: {error.strerror}.") from None
    with file:
        try:
            zip = zipfile.ZipFile(file)
            text = zip.read(MANIFEST)
        except DAMAGE:
            raise Invalid(f"{path} is not a Sayso backup, or is damaged or cut short.") from None
        manifest = _manifest(path, text)
        _verify(path, zip, manifest)
        yield Reader(zip, manifest)


def digest(file: IO[bytes]) -> str:
    return hashlib.file_digest(file, "sha256").hexdigest()  # type: ignore[call-overload]


def _manifest(path: Path, text: bytes) -> Manifest:
    try:
        label = Label.model_validate_json(text)
        if label.format > FORMAT:
            raise Invalid(
                f"{path} was made by a newer Sayso ({label.release}), in format {label.format}. "
                f"This one reads up to format {FORMAT}. Upgrade it first."
            )
        return Manifest.model_validate_json(text)
    except ValidationError:
        raise Invalid(f"{path} is not a Sayso backup, or its {MANIFEST} is damaged.") from None


def _verify(path: Path, zip: zipfile.ZipFile, manifest: Manifest) -> None:
    parts = {"the secret key": manifest.secret_key}
    parts |= {f"the table {table.name}": table.part for table in manifest.tables}
    parts |= {f"the file {name}": part for name, part in manifest.files.items()}
    for what, part in parts.items():
        try:
            with zip.open(part.entry) as packed:
                sound = digest(packed) == part.sha256
        except DAMAGE:
            sound = False
        if not sound:
            raise Invalid(f"{path} is damaged: {what} does not match its checksum.")
