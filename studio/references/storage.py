"""Where files live: a private folder here, or a bucket in `buckets`. Both fail alike."""

import logging
import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import UTC, datetime
from pathlib import Path
from typing import Any, NamedTuple, Protocol, cast

from django.core.files import File
from django.core.files.storage import FileSystemStorage, Storage, default_storage

from studio.errors import Refusal

logger = logging.getLogger(__name__)

ADVICE = "Try again, and if that fails too, tell whoever runs this server."


class StorageFailed(Refusal):
    status = 503
    code = "storage_failed"


class MissingFile(StorageFailed):
    status = 404
    code = "missing_file"


class Stored(NamedTuple):
    name: str
    size: int
    written_at: datetime


class Walkable(Protocol):
    def walk(self) -> Iterator[Stored]: ...


def stored_files() -> Iterator[Stored]:
    """Every file in storage, without holding the whole list."""
    return cast(Walkable, default_storage).walk()


class Guarded(Storage):
    """Turns a backend's errors into refusals. Paths and addresses go to the log alone."""

    failures: tuple[type[Exception], ...] = (OSError,)

    def cause_of(self, error: Exception) -> str:
        return getattr(error, "strerror", None) or "an unknown fault"

    @contextmanager
    def guarding(self, what: str) -> Iterator[None]:
        try:
            yield
        except self.failures as error:
            logger.error("%s. %s", what, error)
            cause = self.cause_of(error)
            raise StorageFailed(f"{what}, as file storage failed: {cause}. {ADVICE}") from error

    def save(self, name: str | None, content: Any, max_length: int | None = None) -> str:
        with self.guarding("The file was not saved"):
            return super().save(name, content, max_length)

    def open(self, name: str, mode: str = "rb") -> File:
        with self.guarding("The file cannot be read"):
            try:
                opened = super().open(name, mode)
            except FileNotFoundError:
                raise MissingFile("The file is no longer in this server’s storage.") from None
            assert opened.file  # A bucket's is fetched only now.
            return opened


class Folder(Guarded, FileSystemStorage):
    def walk(self) -> Iterator[Stored]:
        with self.guarding("The files cannot be listed"):
            yield from self._below("")

    def _below(self, folder: str) -> Iterator[Stored]:
        # Anything may be deleted while it is being listed.
        with suppress(FileNotFoundError), os.scandir(Path(self.location, folder)) as entries:
            for entry in entries:
                if entry.is_dir():
                    yield from self._below(f"{folder}{entry.name}/")
                    continue
                with suppress(FileNotFoundError):
                    facts = entry.stat()
                    written_at = datetime.fromtimestamp(facts.st_mtime, UTC)
                    yield Stored(folder + entry.name, facts.st_size, written_at)
