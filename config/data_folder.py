"""The private folder that holds an installation's database, uploads and secret key."""

import secrets
from pathlib import Path

from filelock import FileLock

# Set before the settings are read, by a command that must find the folder as it is.
only_looking = False


def prepare(folder: Path) -> Path:
    folder = folder.expanduser().resolve()
    if not only_looking:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    return folder


def secret_key(folder: Path) -> str:
    """Read the installation's key, making it on first use."""
    path = folder / "secret_key"
    if only_looking:
        return (path.is_file() and path.read_text().strip()) or secrets.token_urlsafe(50)
    with FileLock(folder / "secret_key.lock"):
        if not path.exists() or not path.read_text():
            path.touch(mode=0o600)
            path.write_text(secrets.token_urlsafe(50))
        return path.read_text().strip()


def replace_secret_key(folder: Path, key: str) -> None:
    with FileLock(folder / "secret_key.lock"):
        (folder / "secret_key").touch(mode=0o600)
        (folder / "secret_key").write_text(key)
