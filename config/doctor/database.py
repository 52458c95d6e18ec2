"""The database: whether it answers, is up to date, and holds what its metadata says."""

from pathlib import Path

from django.db import connection
from django.db.migrations.recorder import MigrationRecorder
from django.template.defaultfilters import filesizeformat

from builder.records import auditing, sql
from config import migrating, services
from config.backup import emptiness
from config.doctor.findings import Finding, fault, note, ok
from studio.accounts import row_security
from studio.text import counted


def is_postgresql() -> bool:
    return connection.vendor == "postgresql"


def reached() -> Finding:
    if is_postgresql():
        services.require_database()
        ((version, name),) = sql.fetch("SELECT current_setting('server_version'), current_catalog")
        found = f"PostgreSQL {version.split()[0]}, database {name}"
    else:
        path = Path(connection.settings_dict["NAME"])
        if not path.is_file():  # Connecting would make it.
            return fault(
                f"There is no {path}. Check SAYSO_DATA and DATABASE_URL, or run `sayso start`."
            )
        if (damage := [line for (line,) in sql.fetch("PRAGMA quick_check")]) != ["ok"]:
            return fault(f"{path} is damaged. Restore a backup.", "\n".join(damage).splitlines())
        found = f"SQLite, {filesizeformat(path.stat().st_size)}, intact"
    emptiness.require_no_broken_restore()
    return ok(found)


def migrations() -> Finding:
    if unknown := migrating.unknown(MigrationRecorder(connection).applied_migrations()):
        return fault("A newer release has migrated this database. Upgrade Sayso here.", unknown)
    if pending := migrating.pending():
        waiting = f"{counted(len(pending), 'migration')} to apply, from {pending[0]}"
        return fault(f"{waiting}. Make a backup, then restart `sayso start`.")
    return ok("All applied")


def security() -> Finding:
    if not is_postgresql():
        return note("SQLite has none, so Sayso’s own checks keep organisations apart.")
    if warning := row_security.warning():
        return fault(warning)
    guarded = {*row_security.model_tests(), *auditing.expected_tables()}
    if unguarded := sorted(guarded & row_security.open_tables()):
        tables = counted(len(unguarded), "table")
        return fault(f"No policy is forced on {tables}. Restart `sayso start`.", unguarded)
    return ok(f"Forced on {counted(len(guarded), 'table')}, for a role that it binds")


def workspaces() -> Finding:
    if not (found := auditing.mismatches()):
        tables = counted(len(auditing.expected_tables()), "record table")
        return ok(f"{tables}, as the metadata says")
    advice = []
    if any(each.is_missing for each in found):
        advice.append("What is missing can come back only from a backup.")
    if not all(each.is_missing for each in found):
        advice.append("What is stray is never read: make a backup, then drop it.")
    details = [each.text for each in found]
    return fault(f"The tables differ from their metadata. {' '.join(advice)}", details)
