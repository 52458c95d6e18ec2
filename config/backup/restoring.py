"""Restoring a backup: its tables are made as they were then, filled, and migrated to today's."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from django.conf import settings
from django.core.files import File
from django.core.files.base import ContentFile
from django.core.files.storage import default_storage
from django.core.management import call_command
from django.db import DatabaseError, connection, transaction

from builder.records import indexing, sql
from config import data_folder, migrating
from config.backup import archive, emptiness, rows, shapes, versions
from config.backup.manifest import Manifest, Table
from studio.accounts.tenancy import across_organisations
from studio.errors import Conflict, Invalid
from studio.references import orphans


def restore(path: Path) -> Manifest:
    with archive.reading(path) as reader, across_organisations():
        manifest = reader.manifest
        if newer := migrating.unknown(manifest.migrations):
            raise Invalid(
                f"{path} was made by a newer Sayso ({manifest.release}, which has {newer[0]}). "
                "Upgrade this one first."
            )
        key = _secret_key(path, reader)
        emptiness.require_empty_database([table.name for table in manifest.tables])
        left = emptiness.require_empty_storage(but=manifest.files if emptiness.is_marked() else ())
        _take_over_storage()
        with _all_or_nothing() as written:
            _tables(reader)
            _files(reader, left, written)
            settings.SECRET_KEY = key  # A migration may need to open a secret.
            call_command("migrate", interactive=False, verbosity=0)
            indexing.build_again()
            if not settings.SECRET_KEY_IS_GIVEN:
                data_folder.replace_secret_key(settings.DATA_DIR, key)
    return manifest


def _secret_key(path: Path, reader: archive.Reader) -> str:
    with reader.open(reader.manifest.secret_key) as packed:
        key = packed.read().decode()
    if settings.SECRET_KEY_IS_GIVEN and key != settings.SECRET_KEY:
        raise Conflict(
            "SAYSO_SECRET_KEY is not the backup’s key, so its saved secrets would not open. "
            f"Unset it, or set it to what `unzip -p {path} secret_key` prints."
        )
    return key


def _take_over_storage() -> None:
    """Files go in last, so find out now whether they can be written and deleted."""
    default_storage.save(f"{orphans.CLAIMS}/restore", ContentFile(b"A trial."))
    orphans.drop_claims()


@contextmanager
def _all_or_nothing() -> Iterator[list[str]]:
    """If clearing up fails too, the mark stays, and the next restore starts afresh."""
    written: list[str] = []
    was_marked = emptiness.is_marked()
    emptiness.mark()
    try:
        emptiness.drop_tables()
        yield written
    except BaseException:
        connection.close()  # It may have been stopped in the middle of a statement.
        emptiness.drop_tables()
        for name in written:
            default_storage.delete(name)
        if not was_marked:  # Or the earlier try's files would be in the next one's way.
            emptiness.unmark()
        raise
    emptiness.unmark()


def _files(reader: archive.Reader, left: set[str], written: list[str]) -> None:
    for name, part in reader.manifest.files.items():
        if name in left:
            with default_storage.open(name) as file:
                if archive.digest(file) == part.sha256:
                    continue
            default_storage.delete(name)
        written.append(name)
        with reader.open(part) as packed:
            default_storage.save(name, File(packed, name))


def _tables(reader: archive.Reader) -> None:
    tables = reader.manifest.tables
    versions.apply(set(reader.manifest.migrations))
    with connection.constraint_checks_disabled():
        with _naming("The links between tables"), transaction.atomic():  # Checked as it commits.
            models = [table for table in tables if not table.shape]
            for table in models:
                sql.run(f"DELETE FROM {rows.quote(table.name)}")  # A migration may have added some.
            for table in models:
                _fill(reader, table)
        for table in tables:
            if table.shape:
                with transaction.atomic():
                    shapes.create(table.name, table.shape)
                    _fill(reader, table)
    for table in tables:
        with _naming(f"The table {table.name}"):
            if table.shape:
                shapes.complete(table.name, table.shape)
            if sql.is_sqlite():
                connection.check_constraints([table.name])
            elif table.rows:
                sql.run(f"ANALYZE {rows.quote(table.name)}")


def _fill(reader: archive.Reader, table: Table) -> None:
    with _naming(f"The table {table.name}"), reader.open(table.part) as lines:
        rows.load(table.name, table.columns, lines)
        if table.last_id:
            rows.set_last_id(table.name, table.last_id)


@contextmanager
def _naming(what: str) -> Iterator[None]:
    try:
        yield
    except DatabaseError as error:
        raise Conflict(f"{what} could not be restored, so nothing was: {error}") from error
