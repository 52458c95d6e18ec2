"""Find the local model's file, downloading and converting it where need be."""

import logging
import shutil
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from filelock import FileLock, Timeout

from studio.engines import hub
from studio.engines.errors import EngineError
from studio.engines.local.convert import convert
from studio.engines.local.state import Reporter

logger = logging.getLogger(__name__)

WEIGHTS = "model.safetensors"
BESIDE_WEIGHTS = ["config.json", "tokenizer.json", "tokenizer_config.json"]
CONVERTED_SHARE = 0.3  # Of the size of the weights.
HOW_TO_NAME = (
    "Set SAYSO_LOCAL_MODEL to the path of a GGUF file, or to owner/repository/file.gguf on "
    "Hugging Face, or leave it unset. Then restart Sayso."
)


@dataclass(frozen=True)
class Source:
    label: str
    repo: str
    filename: str

    def path_in(self, folder: Path) -> Path:
        name = f"{self.label}-Q4_0.gguf" if self.filename == WEIGHTS else self.filename
        return folder / f"{self.repo}/{name}".replace("/", "--")


SHORT_LIST = [
    Source(
        "Qwen2.5-1.5B-Instruct",
        "Qwen/Qwen2.5-1.5B-Instruct-GGUF",
        "qwen2.5-1.5b-instruct-q4_k_m.gguf",
    ),
    Source("SmolLM2-1.7B-Instruct", "HuggingFaceTB/SmolLM2-1.7B-Instruct", WEIGHTS),
]


def obtain(wanted: str, folder: Path, reporter: Reporter) -> Path:
    """The file of the model that is named, or else of the first on the list that can be had."""
    if wanted and (path := Path(wanted).expanduser()).is_file():
        reporter.model = path.stem
        return _checked(path)
    sources = [_on_hub(wanted)] if wanted else SHORT_LIST
    source = _installed(sources, folder) or _install_once(sources, folder, reporter)
    if source is None and wanted:
        raise EngineError(f"“{wanted}” is not on this computer or on Hugging Face. {HOW_TO_NAME}")
    if source is None:
        raise EngineError(
            "Hugging Face refused every model that Sayso knows. Set SAYSO_LOCAL_MODEL to a GGUF "
            "file, or set ANTHROPIC_API_KEY or OPENAI_API_KEY. Then restart Sayso."
        )
    reporter.model = source.label
    return source.path_in(folder)


def _checked(path: Path) -> Path:
    with path.open("rb") as file:
        if file.read(4) != b"GGUF":
            raise EngineError(f"“{path}” is not a GGUF file. {HOW_TO_NAME}")
    return path


def _on_hub(wanted: str) -> Source:
    parts = wanted.split("/", 2)
    if len(parts) < 3 or not parts[0][:1].isalnum() or not wanted.endswith(".gguf"):
        raise EngineError(f"There is no model file at “{wanted}”. {HOW_TO_NAME}")
    owner, repo, filename = parts
    return Source(Path(filename).stem, f"{owner}/{repo}", filename)


def _installed(sources: list[Source], folder: Path) -> Source | None:
    return next((source for source in sources if source.path_in(folder).exists()), None)


def _install_once(sources: list[Source], folder: Path, reporter: Reporter) -> Source | None:
    """Installations share the folder, so one does the work while the others wait for it."""
    folder.mkdir(parents=True, exist_ok=True)
    lock = FileLock(folder / "install.lock")
    try:
        lock.acquire(blocking=False)
    except Timeout:
        reporter.say("downloading", "Waiting for another copy of Sayso to fetch the model")
        lock.acquire()
    try:
        source = _installed(sources, folder) or _install_first(sources, folder, reporter)
        if source:
            shutil.rmtree(folder / "downloads", ignore_errors=True)
        return source
    finally:
        lock.release()


def _install_first(sources: list[Source], folder: Path, reporter: Reporter) -> Source | None:
    reporter.say("downloading", "Looking for the model")
    for source in sources:
        try:
            _install(source, folder, reporter)
        except hub.Refused as refusal:
            logger.warning("%s", refusal)
        else:
            return source
    return None


def _install(source: Source, folder: Path, reporter: Reporter) -> None:
    remote = hub.look_up(source.repo, source.filename)
    reporter.model = source.label
    progress = _download_progress(remote.size, reporter)
    if source.filename != WEIGHTS:
        hub.download(remote, source.path_in(folder), progress)
        return
    downloads = folder / "downloads" / source.repo.replace("/", "--")
    room = int(remote.size * CONVERTED_SHARE)
    hub.download(remote, downloads / WEIGHTS, progress, reserve=room)
    for name in BESIDE_WEIGHTS:
        hub.download(hub.look_up(source.repo, name), downloads / name)
    hub.require_room(folder, room)
    convert(
        downloads,
        source.path_in(folder),
        lambda share: reporter.say("preparing", "Preparing the model for this computer", share),
    )


def _download_progress(size: int, reporter: Reporter) -> Callable[[int], None]:
    def report(done: int) -> None:
        amount = f"{done / 1e9:.1f} of {size / 1e9:.1f} GB"
        reporter.say("downloading", f"Downloading the model: {amount}", done / size)

    return report
