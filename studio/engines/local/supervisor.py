"""Keep one host of the local model running for each data folder."""

import logging
import os
import subprocess
import sys
import threading
import time

from django.conf import settings

from studio.engines.local import cores
from studio.engines.local.state import GAVE_UP, Job, Noticeboard, State

logger = logging.getLogger(__name__)

HOST = [sys.executable, "-P", "-m", "studio.engines.local.host"]
CRASHES = 3
CRASH_WINDOW_SECONDS = 300
STANDBY_SECONDS = 0.5
LARGEST_LOG_BYTES = 5_000_000


class Supervisor(threading.Thread):
    """Starts a host unless another process has one, and takes over if that one goes away."""

    def __init__(self, board: Noticeboard) -> None:
        super().__init__(name="local-model", daemon=True)
        self.board = board
        self._stopping = threading.Event()
        self._crashes: list[float] = []

    def run(self) -> None:
        try:
            while not self._stopping.is_set() and not self.board.has_failed():
                if not self.board.has_host():
                    self._run_host()
                self._stopping.wait(STANDBY_SECONDS)
        except OSError:
            logger.exception("The local model's process could not be started.")

    def stop(self) -> None:
        self._stopping.set()
        self.join()

    def _run_host(self) -> None:
        child = self._spawn()
        while (code := child.poll()) is None:
            if self._stopping.wait(0.1):
                child.kill()  # It keeps nothing that needs saving, and downloads carry on later.
                child.wait()
                return
        if code not in (0, GAVE_UP):
            self._note_crash(code)

    def _spawn(self) -> subprocess.Popen[bytes]:
        job = Job(
            parent=os.getpid(),
            state_folder=self.board.folder,
            cache_folder=settings.CACHE_DIR / "models",
            model=settings.LOCAL_MODEL,
            threads=settings.LOCAL_THREADS or cores.available(),
            context=settings.LOCAL_CONTEXT,
        )
        with self.board.log.open("ab") as log:
            if log.tell() > LARGEST_LOG_BYTES:
                log.truncate(0)
            command = [*HOST, job.model_dump_json()]
            return subprocess.Popen(command, stdin=subprocess.DEVNULL, stdout=log, stderr=log)

    def _note_crash(self, code: int) -> None:
        logger.warning("The local model stopped with code %s. See %s.", code, self.board.log)
        now = time.monotonic()
        self._crashes = [*(at for at in self._crashes if now - at < CRASH_WINDOW_SECONDS), now]
        if len(self._crashes) >= CRASHES:
            message = (
                "The local model keeps stopping, most often for lack of memory. Close other "
                "programs and try again, or set ANTHROPIC_API_KEY or OPENAI_API_KEY to use a "
                f"hosted model. The details are in {self.board.log}."
            )
            self.board.write(State(phase="failed", message=message))


_current: Supervisor | None = None
_changing = threading.Lock()


def noticeboard() -> Noticeboard:
    return Noticeboard(settings.DATA_DIR / "engine")


def start() -> None:
    """Returns at once. After a failure, this tries again."""
    global _current
    with _changing:
        board = noticeboard()
        if board.has_failed():
            _stop()
            board.forget_failure()
        if not is_running():
            _current = Supervisor(board)
            _current.start()


def stop() -> None:
    with _changing:
        _stop()


def is_running() -> bool:
    return _current is not None and _current.is_alive()


def _stop() -> None:
    if _current is not None:
        _current.stop()
