"""Installations that are not started, for commands to run in."""

import json
import subprocess
import sys
from pathlib import Path

from config.backup import archive
from tests.installation import Installation

ROOT = Path(__file__).parents[2]
FIXTURES = ROOT / "tests" / "fixtures"
RELEASES = sorted(FIXTURES.glob("release-*"))


class Place(Installation):
    def __init__(self, folder, **env):
        folder.mkdir()
        super().__init__(folder, {"DATABASE_URL": "", "REDIS_URL": ""} | env)
        self.data = folder / "data"

    def do(self, *words, **env):
        done = self.run(*words, **env)
        assert done.returncode == 0, done.stderr
        return done.stdout

    def refusal(self, *words, **env):
        done = self.run(*words, **env)
        assert done.returncode == 1 and "Traceback" not in done.stderr, done.stderr
        return done.stderr

    def inside(self, step, notes):
        words = [sys.executable, "-m", "tests.backups.inside", step, notes]
        done = subprocess.run(words, env=self.env, cwd=ROOT, capture_output=True, text=True)
        assert done.returncode == 0, done.stderr
        return json.loads(done.stdout or notes.read_text())


def losses(then, now, path=""):
    """A later release may say more, but nothing less or else."""
    if isinstance(then, dict) and isinstance(now, dict):
        return [loss for key in then for loss in losses(then[key], now.get(key), f"{path} {key}")]
    if isinstance(then, list) and isinstance(now, list) and len(then) == len(now):
        pairs = enumerate(zip(then, now, strict=True))
        return [loss for n, pair in pairs for loss in losses(*pair, f"{path} {n}")]
    return [] if then == now else [f"{path}: {then!r:.200} became {now!r:.200}"]


def answers_in(notes):
    return json.loads(notes.read_text())["answers"]


def files_in(path):
    with archive.reading(path) as reader:
        return {name: part.sha256 for name, part in reader.manifest.files.items()}
