"""The private folder that holds an installation's database, uploads and secret key."""

import secrets
from pathlib import Path

from filelock import FileLock


def prepare(folder: Path) -> Path:
    folder = folder.expanduser().resolve()
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    return folder


def secret_key(folder: Path) -> str:
    """Read the installation's key, making it on first use."""
    path = folder / "secret_key"
    with FileLock(folder / "secret_key.lock"):
        if not path.exists() or not path.read_text():
            path.touch(mode=0o600)
            path.write_text(secrets.token_urlsafe(50))
        return path.read_text().strip()


def replace_secret_key(folder: Path, key: str) -> None:
    with FileLock(folder / "secret_key.lock"):
        (folder / "secret_key").touch(mode=0o600)
        (folder / "secret_key").write_text(key)
