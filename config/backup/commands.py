"""`sayso backup` and `sayso restore`."""

import signal
import sys
from pathlib import Path

from django.conf import settings
from django.db import connection
from filelock import FileLock, Timeout

from config import services
from config.backup import restoring, saving
from config.backup.manifest import Manifest
from studio.errors import Conflict
from studio.text import counted

STOP_FIRST = "Stop Sayso’s servers and workers before restoring."


def backup(*, file: Path) -> None:
    _clear_up_when_ended()
    services.require_database()
    made = saving.back_up(file)
    print(f"Saved {_contents(made.manifest)} in {file}.")
    print("It holds all data and the secret key, unencrypted. Keep it private.")
    if made.missing:
        sys.exit(
            f"sayso: Storage lacks {len(made.missing):,} of the uploaded files, such as "
            f"{made.missing[0]}, so the backup lacks them too. Set SAYSO_DATA and SAYSO_S3_URL "
            "as for the server."
        )


def restore(*, file: Path) -> None:
    _clear_up_when_ended()
    services.require_database()
    _require_no_other_connection()
    try:
        with FileLock(settings.DATA_DIR / "server.lock", timeout=0):
            manifest = restoring.restore(file)
    except Timeout:
        raise Conflict(f"The data in {settings.DATA_DIR} is in use. {STOP_FIRST}") from None
    print(f"Restored {_contents(manifest)}, as of {manifest.made_at:%Y-%m-%d %H:%M} UTC.")


def _clear_up_when_ended() -> None:
    signal.signal(signal.SIGTERM, signal.default_int_handler)


def _require_no_other_connection() -> None:
    """Asked before this process has a pool. A connection that was just closed may linger."""
    if connection.vendor != "postgresql":
        return
    others = (
        "SELECT 1 FROM pg_stat_activity WHERE datname = current_database() AND usename = user "
        "AND pid <> pg_backend_pid() AND backend_type = 'client backend'"
    )
    with services.own_connection() as alone:
        for _ in range(10):
            if not alone.execute(others).fetchone():
                return
            alone.execute("SELECT pg_sleep(0.2)")
    raise Conflict(f"Another program is connected to the database. {STOP_FIRST}")


def _contents(manifest: Manifest) -> str:
    records = sum(table.rows for table in manifest.tables if table.name.startswith("obj_"))
    return f"{counted(records, 'record')} and {counted(len(manifest.files), 'file')}"
