"""What the model's host tells every process that shares its data folder.

The host holds a lock for as long as it lives, and keeps a small file up to date. The system frees
the lock however the host ends, so a file that was left behind is never mistaken for a live server.
"""

import contextlib
import os
import threading
import time
from dataclasses import dataclass
from pathlib import Path

from filelock import FileLock, Timeout
from pydantic import BaseModel, Field, ValidationError

from studio.engines.status import Phase

GAVE_UP = 78  # The host's exit code once it has said why it cannot serve.

_probing = threading.Lock()


class Job(BaseModel):
    """What a host is started with."""

    parent: int
    state_folder: Path
    cache_folder: Path
    model: str
    threads: int
    context: int


class State(BaseModel):
    phase: Phase
    message: str
    progress: float | None = None
    model: str = ""
    pid: int = Field(default_factory=os.getpid)
    url: str = ""
    key: str = Field(default="", repr=False)


@dataclass(frozen=True)
class Noticeboard:
    folder: Path

    @property
    def log(self) -> Path:
        return self.folder / "model.log"

    @property
    def _file(self) -> Path:
        return self.folder / "state.json"

    def lock(self) -> FileLock:
        self.folder.mkdir(mode=0o700, exist_ok=True)
        return FileLock(self.folder / "host.lock")

    def has_host(self) -> bool:
        try:
            with _probing, self.lock().acquire(blocking=False):
                return False
        except Timeout:
            return True

    def read(self) -> State | None:
        """A live host's state, or the reason why the last one gave up."""
        try:
            state = State.model_validate_json(self._file.read_bytes())
        except (OSError, ValidationError):
            return None
        return state if state.phase == "failed" or self.has_host() else None

    def write(self, state: State) -> None:
        draft = self.folder / f"state.{os.getpid()}.part"
        draft.touch(mode=0o600)
        draft.write_bytes(state.model_dump_json().encode())
        for _ in range(50):
            with contextlib.suppress(PermissionError):  # On Windows, while someone reads it.
                draft.replace(self._file)
                return
            time.sleep(0.02)
        draft.replace(self._file)

    def has_failed(self) -> bool:
        state = self.read()
        return state is not None and state.phase == "failed"

    def forget_failure(self) -> None:
        if self.has_failed():
            with contextlib.suppress(OSError):
                self._file.unlink()


@dataclass
class Reporter:
    board: Noticeboard
    model: str = ""
    _last: tuple[Phase, str, float | None] | None = None

    def say(self, phase: Phase, message: str, progress: float | None = None) -> None:
        progress = None if progress is None else round(progress, 2)
        if self._last != (phase, message, progress):
            self._last = (phase, message, progress)
            state = State(phase=phase, message=message, progress=progress, model=self.model)
            self.board.write(state)
