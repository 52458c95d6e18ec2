"""The data folder, and the storage of uploads."""

import os
import secrets
import shutil
import stat
import tempfile
from contextlib import ExitStack
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.files.base import ContentFile
from django.core.files.storage import default_storage
from django.template.defaultfilters import filesizeformat

from config.doctor.findings import Finding, fault, ok
from studio.references.storage import ADVICE, Folder, StorageFailed

LEAST_FREE_BYTES = 500 * 1024**2  # An import of the largest size, and its working copy.


def data_folder() -> Finding:
    folder = settings.DATA_DIR
    if not folder.is_dir():
        return fault(f"There is no folder {folder}. Check SAYSO_DATA, or run `sayso start`.")
    try:
        tempfile.TemporaryFile(dir=folder).close()
    except OSError as error:
        return fault(f"{folder} cannot be written: {error.strerror}. Run Sayso as its owner.")
    key = folder / "secret_key"
    if not settings.SECRET_KEY_IS_GIVEN:
        if not (key.is_file() and key.stat().st_size):
            return fault(
                f"{key} is missing, and saved secrets cannot be read without it. Put it back, or "
                "set SAYSO_SECRET_KEY as for the server. `sayso start` makes a new one."
            )
        if os.name == "posix" and folder.stat().st_mode & stat.S_IXOTH and _is_public(key):
            return fault(f"Any user of this machine can read {key}. Run `chmod 700 {folder}`.")
    free = shutil.disk_usage(folder).free
    if free < LEAST_FREE_BYTES:
        return fault(f"The disk of {folder} has only {filesizeformat(free)} free. Make room.")
    return ok(f"{folder}, with {filesizeformat(free)} free")


def storage() -> Finding:
    is_folder = isinstance(default_storage, Folder)
    storages: Any = settings.STORAGES
    options = storages["default"]["OPTIONS"]
    place = options["location"] if is_folder else f"the bucket {options['bucket_name']}"
    advice = (
        f"Check the permissions and the disk of {place}." if is_folder else "Check SAYSO_S3_URL."
    )
    content = secrets.token_bytes(32)
    try:
        with ExitStack() as afterwards:
            if is_folder and not Path(place).exists():
                afterwards.callback(_remove_if_empty, Path(place))
            name = default_storage.save(f"doctor-{content.hex()[:16]}", ContentFile(content))
            afterwards.callback(default_storage.delete, name)
            with default_storage.open(name) as file:
                read = file.read()
        if read != content or default_storage.exists(name):
            return fault(f"A file did not read back as written, or was not deleted. {advice}")
    except StorageFailed as failure:
        return fault(failure.message.replace(ADVICE, advice))
    return ok(f"Wrote, read and deleted a file in {place}")


def _is_public(path: Path) -> bool:
    return bool(path.stat().st_mode & stat.S_IROTH)


def _remove_if_empty(folder: Path) -> None:
    if folder.is_dir() and not any(folder.iterdir()):
        folder.rmdir()
