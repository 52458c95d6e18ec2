"""Deleting files that no row needs, as a crash or a rolled-back write leaves them."""

import logging
import re
from collections.abc import Callable, Iterable, Iterator
from datetime import datetime, timedelta
from itertools import islice

from django.core.files.base import ContentFile
from django.core.files.storage import default_storage
from django.db.migrations.recorder import MigrationRecorder
from django.utils import timezone

from studio import chores, work
from studio.references.storage import stored_files

logger = logging.getLogger(__name__)

GRACE = timedelta(days=1)  # A file is written before its row is.
UUID = "[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}"
CLAIMS = "used-by"

Keeper = Callable[[list[str]], Iterable[str]]

_keepers: dict[re.Pattern[str], Keeper] = {}


def keeps(pattern: str) -> Callable[[Keeper], Keeper]:
    """Of files with such names, the function says which are needed. Others are never touched."""

    def register(keeper: Keeper) -> Keeper:
        _keepers[re.compile(pattern)] = keeper
        return keeper

    return register


def is_claim(name: str) -> bool:
    return name.startswith(f"{CLAIMS}/")


def sweep() -> None:
    """To a database that was given another's storage, all of the other's files look orphaned."""
    born = MigrationRecorder.Migration.objects.earliest("applied").applied
    if not _claim(born):
        return
    limit = timezone.now() - GRACE
    old = (file.name for file in stored_files() if born < file.written_at < limit)
    for name in islice(_unneeded(old), chores.BATCH * chores.MAX_BATCHES):
        default_storage.delete(name)


def drop_claims() -> None:
    """For a storage that holds nothing else."""
    for mark in _claims():
        default_storage.delete(f"{CLAIMS}/{mark}")


def _claims() -> list[str]:
    try:
        return default_storage.listdir(CLAIMS)[1]
    except FileNotFoundError:
        return []


def _claim(born: datetime) -> bool:
    """Leave this database's mark in the storage, and say whether it is the only one."""
    mark = f"database-{born:%Y%m%d-%H%M%S-%f}"
    marks = _claims()
    if mark not in marks:
        note = ContentFile(b"A Sayso database keeps its files here.\n")
        default_storage.save(f"{CLAIMS}/{mark}", note)
    # Two workers that both leave it give the second copy a longer name.
    if others := [each for each in marks if not each.startswith(mark)]:
        logger.warning(
            "Orphaned files are not cleared, as another database has used this storage. "
            "If it is gone for good, delete %s.",
            f"{CLAIMS}/{others[0]}",
        )
    return not others


def _unneeded(names: Iterator[str]) -> Iterator[str]:
    while (batch := list(islice(names, chores.BATCH))) and not work.stopping.is_set():
        for pattern, keeper in _keepers.items():
            theirs = [name for name in batch if pattern.fullmatch(name)]
            yield from set(theirs).difference(keeper(theirs))
