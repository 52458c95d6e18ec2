"""Downloads from the Hugging Face hub that carry on where an interrupted one stopped."""

import hashlib
import os
import shutil
import time
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

import httpx2
import huggingface_hub
from huggingface_hub.errors import HfHubHTTPError, HFValidationError, OfflineModeIsEnabled
from huggingface_hub.utils import build_hf_headers

from studio.engines.errors import EngineError

TRIES = 4
PAUSE_SECONDS = 2.0
SILENCE_SECONDS = 60
SPARE_BYTES = 200_000_000
SHA256_DIGITS = 64
UNREACHABLE = (
    "The model could not be downloaded. Check this computer's internet connection and try again, "
    "or set SAYSO_LOCAL_MODEL to a GGUF file that you already have."
)


class Refused(EngineError):
    """The hub does not have this file, or will not give it to us."""


@dataclass(frozen=True)
class Remote:
    url: str
    size: int
    etag: str


def look_up(repo: str, filename: str) -> Remote:
    refused = Refused(f"Hugging Face does not offer {repo}/{filename}.")
    try:
        url = huggingface_hub.hf_hub_url(repo, filename, endpoint=os.environ.get("HF_ENDPOINT"))
        found = huggingface_hub.get_hf_file_metadata(url, timeout=20)
    except HFValidationError as error:
        raise refused from error
    except HfHubHTTPError as error:
        if error.response.status_code in (401, 403, 404, 410, 451):
            raise refused from error
        raise EngineError(UNREACHABLE) from error
    except (httpx2.HTTPError, OfflineModeIsEnabled) as error:
        raise EngineError(UNREACHABLE) from error
    if not found.size or not found.etag:  # A sign-in page for the network, most likely.
        raise EngineError(UNREACHABLE)
    return Remote(url, found.size, found.etag)


def download(
    remote: Remote,
    target: Path,
    progress: Callable[[int], None] = lambda done: None,
    *,
    reserve: int = 0,
) -> None:
    """Fetch a file, which appears only once it is whole. `reserve` is room needed afterwards."""
    if target.exists():
        return
    target.parent.mkdir(parents=True, exist_ok=True)
    version = hashlib.sha256(remote.etag.encode()).hexdigest()[:12]
    part = target.with_name(f"{target.name}.{version}.part")
    for older in set(target.parent.glob(f"{target.name}.*.part")) - {part}:
        older.unlink()
    part.touch()
    require_room(target.parent, remote.size - part.stat().st_size + reserve)
    _fetch_with_retries(remote, part, progress)
    if not _is_intact(remote, part):
        part.unlink()
        raise EngineError("The model was damaged on its way here. Try again to download it afresh.")
    part.replace(target)


def require_room(folder: Path, needed: int) -> None:
    free = shutil.disk_usage(folder).free
    if free < needed + SPARE_BYTES:
        raise EngineError(
            f"The model needs {(needed + SPARE_BYTES) / 1e9:.1f} GB of disk space, and "
            f"{free / 1e9:.1f} GB is free. Make room, or set SAYSO_CACHE to a folder on another "
            "disk, and try again."
        )


def _fetch_with_retries(remote: Remote, part: Path, progress: Callable[[int], None]) -> None:
    for tries_left in reversed(range(TRIES)):
        try:
            if part.stat().st_size < remote.size:
                _fetch_rest(remote, part, progress)
            return
        except httpx2.HTTPError as error:
            if not tries_left:
                raise EngineError(UNREACHABLE) from error
            time.sleep(PAUSE_SECONDS)


def _fetch_rest(remote: Remote, part: Path, progress: Callable[[int], None]) -> None:
    headers = build_hf_headers() | {"Accept-Encoding": "identity"}
    if have := part.stat().st_size:
        headers["Range"] = f"bytes={have}-"
    with huggingface_hub.get_session().stream(
        "GET", remote.url, headers=headers, timeout=SILENCE_SECONDS, follow_redirects=True
    ) as response:
        response.raise_for_status()
        # A server that ignores the range sends the whole file again.
        with part.open("ab" if response.status_code == 206 else "wb") as file:
            for chunk in response.iter_bytes():
                file.write(chunk)
                progress(file.tell())
            os.fsync(file.fileno())


def _is_intact(remote: Remote, part: Path) -> bool:
    if part.stat().st_size != remote.size:
        return False
    if len(remote.etag) != SHA256_DIGITS:  # Only large files are tagged with their hash.
        return True
    with part.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest() == remote.etag
