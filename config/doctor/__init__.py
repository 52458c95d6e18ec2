"""`sayso doctor`: a line for each part of an installation. It changes nothing."""

from collections.abc import Iterator

from django.conf import settings
from django.core.exceptions import ImproperlyConfigured
from django.db import DatabaseError

from config.doctor import database, files, outside, workers
from config.doctor.findings import Check, Finding, fault, note
from studio.errors import Refusal
from studio.text import counted

# Each is tried only if the one that it needs is in order.
CHECKS: list[tuple[str, Check, str | None]] = [
    ("Data folder", files.data_folder, None),
    ("Database", database.reached, None),
    ("Migrations", database.migrations, "Database"),
    ("Row security", database.security, "Migrations"),
    ("Workspaces", database.workspaces, "Migrations"),
    ("Redis", workers.redis, None),
    ("Workers", workers.queues, "Redis"),
    ("Timers", workers.timers, "Redis"),
    ("Storage", files.storage, "Data folder"),
    ("Mail", outside.mail, None),
    ("Engine", outside.engine, None),
]


def report() -> int:
    """Returns the exit code."""
    faults = 0
    for name, finding in examine():
        faults += finding.state == "FAULT"
        print(f"{finding.state:<6}{name:<13}{' '.join(finding.text.split())}", flush=True)
        for detail in finding.details:
            print(f"{'':<19}{detail}")
    print(f"\n{counted(faults, 'fault')} found." if faults else "\nNo faults found.")
    return 1 if faults else 0


def examine() -> Iterator[tuple[str, Finding]]:
    unusable: set[str] = set()
    for name, check, needs in CHECKS:
        if needs in unusable:
            finding = note(f"Not checked until “{needs}” is in order.")
        else:
            finding = _tried(check)
        if finding.state == "FAULT" or needs in unusable:
            unusable.add(name)
        yield name, finding


def _tried(check: Check) -> Finding:
    try:
        return check()
    except (ImproperlyConfigured, Refusal) as error:
        return fault(str(error))
    except DatabaseError as error:
        name = "DATABASE_URL" if database.is_postgresql() else settings.DATA_DIR
        return fault(f"The database cannot be read: {error}. Check {name}, or restore a backup.")
    except Exception as error:  # The other checks still have something to say.
        return fault(f"The check itself failed: {error!r}")
