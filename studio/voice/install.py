"""Find the speech model in the cache folder, downloading and converting it the first time."""

import shutil
from collections.abc import Callable
from pathlib import Path

from filelock import FileLock

from studio.engines import hub
from studio.engines.errors import EngineError

WEIGHTS = "model.safetensors"
BESIDE_WEIGHTS = ["config.json", "generation_config.json", "tokenizer.json"]
CONVERTED_SHARE = 0.6  # Of the size of the weights, at most.
UNREACHABLE = "The speech model could not be downloaded. Check the server's internet connection."

Report = Callable[[str, float | None], None]


def obtain(repo: str, folder: Path, report: Report) -> Path:
    """Installations share the folder, so one does the work while the others wait for it."""
    target = folder / f"{repo.replace('/', '--')}--int8"
    if not target.exists():
        report("Looking for the speech model", None)
        folder.mkdir(parents=True, exist_ok=True)
        with FileLock(folder / "whisper.lock"):
            if not target.exists():
                _install(repo, target, report)
    return target


def _install(repo: str, target: Path, report: Report) -> None:
    from studio.voice.convert import convert  # Needs the voice extra.

    downloads = target.with_name(f"{target.name}.downloads")
    try:
        _download(repo, downloads, report)
    except hub.Refused as refusal:
        raise EngineError(f"{refusal} Check SAYSO_WHISPER_MODEL.") from refusal
    except EngineError as error:
        if str(error) == hub.UNREACHABLE:  # Its advice is about the language model.
            raise EngineError(UNREACHABLE) from error
        raise
    report("Preparing the speech model", None)
    convert(downloads, target)
    shutil.rmtree(downloads)


def _download(repo: str, downloads: Path, report: Report) -> None:
    remote = hub.look_up(repo, WEIGHTS)

    def progress(done: int) -> None:
        amount = f"{done / 1e6:.0f} of {remote.size / 1e6:.0f} MB"
        report(f"Downloading the speech model: {amount}", done / remote.size)

    for name in BESIDE_WEIGHTS:
        hub.download(hub.look_up(repo, name), downloads / name)
    hub.download(remote, downloads / WEIGHTS, progress, reserve=int(remote.size * CONVERTED_SHARE))
