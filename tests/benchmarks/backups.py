"""Time and peak memory of `sayso backup` and `restore`, for a table of a million records.

python -m tests.benchmarks.backups [--rows N] [--into URL_OF_AN_EMPTY_POSTGRESQL_DATABASE]
"""

import argparse
import json
import os
import sqlite3
import subprocess
import tarfile
import tempfile
import time
from contextlib import closing
from pathlib import Path

from tests.backups.places import RELEASES, Place
from tests.installation import SAYSO


def grow(database, rows):
    """Copies of one of the fixture's bookings, which have a dozen fields."""
    with closing(sqlite3.connect(database)) as db, db:
        [(id,)] = db.execute("SELECT min(id) FROM records_storedtable WHERE slug = 'booking'")
        names = [column[1] for column in db.execute(f"PRAGMA table_info(obj_{id})")][1:]
        cells = [f"{n} || hex(randomblob(8))" if n.endswith("_key") else n for n in names]
        db.execute(
            "WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < ?) "
            f"INSERT INTO obj_{id} ({', '.join(names)}) "
            f"SELECT {', '.join(cells)} FROM n, obj_{id} WHERE id = 1",
            [rows],
        )


def measure(label, place, *words):
    began = time.monotonic()
    process = subprocess.Popen([SAYSO, *words], env=place.env, stdout=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    assert status == 0
    figures = {
        "seconds": round(time.monotonic() - began),
        "cpu_seconds": round(usage.ru_utime + usage.ru_stime),
        "peak_mb": usage.ru_maxrss // 1024,
    }
    print(label, json.dumps(figures), flush=True)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rows", type=int, default=1_000_000)
    parser.add_argument("--into", default="")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        old, new = Place(folder / "old"), Place(folder / "new", DATABASE_URL=options.into)
        with tarfile.open(RELEASES[-1] / "data.tar.xz") as tar:
            tar.extractall(old.data)
        grow(old.data / "sayso.sqlite3", options.rows)
        measure("Backup of SQLite", old, "backup", folder / "first.zip")
        measure("Restore", new, "restore", folder / "first.zip")
        measure("Backup of what was restored", new, "backup", folder / "second.zip")
        print(f"The archive is {(folder / 'first.zip').stat().st_size / 2**20:.0f} MB.")


if __name__ == "__main__":
    main()
