"""Making a backup while the server runs. It takes no lock that a writer waits for."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from importlib import metadata
from itertools import count
from pathlib import Path

from django.conf import settings
from django.core.files.storage import default_storage
from django.db import ProgrammingError, connection, transaction
from django.db.migrations.recorder import MigrationRecorder
from django.utils import timezone

from builder.records import sql
from builder.records.auditing import RECORD_TABLE
from config import migrating
from config.backup import archive, emptiness, rows, shapes, versions
from config.backup.manifest import FORMAT, Manifest, Part, Table
from studio.accounts.tenancy import across_organisations
from studio.errors import Conflict
from studio.references import orphans
from studio.references.models import Upload
from studio.references.storage import MissingFile, stored_files

ATTEMPTS = 3


@dataclass
class Backup:
    manifest: Manifest
    missing: list[str]  # Uploads whose bytes are not in storage.


def back_up(path: Path) -> Backup:
    """It never migrates, so it may be run before an upgrade's first start."""
    emptiness.require_no_broken_restore()
    migrations = sorted(MigrationRecorder(connection).applied_migrations())
    if not migrations:
        raise Conflict(
            "There is nothing to back up here. Set SAYSO_DATA and DATABASE_URL as for the server."
        )
    if newer := migrating.unknown(migrations):
        raise Conflict(
            f"A newer Sayso has used this database (it has {newer[0]}). Back up with that."
        )
    columns = versions.columns_after(migrations)
    for _ in range(ATTEMPTS):
        # On PostgreSQL, a table or column that is dropped meanwhile is gone from the snapshot too.
        with suppress(Changed), across_organisations(), archive.writing(path) as writer:
            return _write(writer, migrations, columns)
    raise Conflict("Tables kept being changed or deleted during the backup. Try again.")


class Changed(Exception):
    pass


class Files:
    def __init__(self, writer: archive.Writer) -> None:
        self.parts: dict[str, Part] = {}
        self._writer, self._numbers = writer, count(1)

    def catch_up(self) -> None:
        """A file never changes, but may have been half written when it was last seen."""
        for name, size, _ in stored_files():
            if orphans.is_claim(name) or (name in self.parts and self.parts[name].size == size):
                continue
            with suppress(MissingFile), default_storage.open(name) as file:
                self.parts[name] = self._writer.add(f"files/{next(self._numbers)}", file.chunks())


def _write(
    writer: archive.Writer, migrations: list[versions.Key], columns: dict[str, list[str]]
) -> Backup:
    # Storage has no snapshot. Copying before and just after the database's catches both the files
    # that are deleted soon after it and those that came just before it.
    files = Files(writer)
    files.catch_up()
    with _snapshot():
        made_at = timezone.now()
        if sorted(MigrationRecorder(connection).applied_migrations()) != migrations:
            raise Conflict("The database was migrated during the backup. Try again.")
        files.catch_up()
        uploads = Upload.objects.values_list("file", flat=True).iterator()
        missing = [name for name in uploads if name not in files.parts]
        records = filter(RECORD_TABLE.fullmatch, connection.introspection.table_names())
        tables = [_table(writer, name, columns.get(name)) for name in [*columns, *records]]
    manifest = Manifest(
        format=FORMAT,
        release=metadata.version("sayso"),
        made_at=made_at,
        migrations=migrations,
        tables=tables,
        files=files.parts,
        secret_key=writer.add("secret_key", [settings.SECRET_KEY.encode()]),
    )
    writer.finish(manifest)
    return Backup(manifest, missing)


def _table(writer: archive.Writer, name: str, columns: list[str] | None) -> Table:
    with _briefly():
        shape = None if columns else shapes.describe(name)
        columns = [column.name for column in shape.columns] if shape else columns or []
        dump = rows.Dump(name, columns)
        part = writer.add(f"tables/{name}.jsonl", dump)
        last_id = rows.last_id(name, columns)
    return Table(
        name=name, columns=columns, rows=dump.count, last_id=last_id, part=part, shape=shape
    )


@contextmanager
def _snapshot() -> Iterator[None]:
    """The database as it is at the first read."""
    if sql.is_sqlite():
        sql.run("BEGIN DEFERRED")  # `atomic` would take the write lock.
        try:
            yield
        finally:
            connection.connection.rollback()
        return
    with transaction.atomic():
        sql.run("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ, READ ONLY")
        yield


@contextmanager
def _briefly() -> Iterator[None]:
    """Rolling back frees a table's lock. PostgreSQL has room for only some thousands."""
    if sql.is_sqlite():
        yield
        return
    try:
        with transaction.atomic():
            yield
            transaction.set_rollback(True)
    except ProgrammingError as error:
        if getattr(error.__cause__, "sqlstate", "") in ("42P01", "42703"):  # Undefined.
            raise Changed from error
        raise
