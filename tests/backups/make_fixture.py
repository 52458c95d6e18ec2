"""Writes this release's folder in tests/fixtures: `python -m tests.backups.make_fixture`.

It holds a data folder, a backup of it, and what the API answered. Run it once for each release,
and never again for an old one. Its key, token and password open nothing else.
"""

import json
import re
import sqlite3
import tarfile
import tempfile
from contextlib import closing
from importlib import metadata
from pathlib import Path

from tests.backups.places import FIXTURES, Place

# Worked out afresh by each release, so only their status is kept.
DERIVED = re.compile(
    r"/(object-template|agent-tables|share|preview|undo|inbox|test-\w+|clashes.*|demos/[^/]+)$"
)


def main():
    release = FIXTURES / f"release-{metadata.version('sayso')}"
    release.mkdir(parents=True)
    with tempfile.TemporaryDirectory() as folder:
        place = Place(Path(folder, "place"))
        notes = place.inside("fill", release / "notes.json")
        for path, answer in notes["answers"].items():
            if DERIVED.search(path) or answer["status"] != 200:
                del answer["body"]
        (release / "notes.json").write_text(json.dumps(notes) + "\n")
        place.do("backup", release / "backup.zip")
        with closing(sqlite3.connect(place.data / "sayso.sqlite3")) as database:
            database.execute("PRAGMA wal_checkpoint(TRUNCATE)")
        with tarfile.open(release / "data.tar.xz", "w:xz") as tar:
            for name in ("sayso.sqlite3", "secret_key", "uploads"):
                tar.add(place.data / name, name, filter=_nobodys)


def _nobodys(member):
    member.uid, member.gid, member.uname, member.gname = 0, 0, "", ""
    return member


if __name__ == "__main__":
    main()
