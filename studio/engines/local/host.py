"""The child process that fetches, prepares and serves the local model.

It runs without Django. Whatever it does to memory, or however it ends, the site stays up.
"""

import logging
import os
import secrets
import signal
import sys
import threading
import time
from pathlib import Path
from typing import Any

from filelock import Timeout

from studio.engines.errors import EngineError
from studio.engines.local.state import GAVE_UP, Job, Noticeboard, Reporter, State

logger = logging.getLogger(__name__)

PROMPT_CACHE_MIB = 2048
# The server notices a cancelled request only between batches of the prompt.
BATCH_TOKENS = 64


def main(job: Job) -> int:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is the parent's to act on.
    threading.Thread(target=_end_with, args=[job.parent], daemon=True).start()
    board = Noticeboard(job.state_folder)
    try:
        with board.lock().acquire(timeout=1):
            return _host(job, Reporter(board))
    except Timeout:
        return 0  # Another process got there first.


def _end_with(parent: int) -> None:
    if sys.platform == "win32":
        import _winapi

        handle = _winapi.OpenProcess(_winapi.SYNCHRONIZE, False, parent)
        _winapi.WaitForSingleObject(handle, _winapi.INFINITE)
    else:
        while os.getppid() == parent:
            time.sleep(0.2)
    os._exit(0)


def _host(job: Job, reporter: Reporter) -> int:
    reporter.say("loading", "Starting the model")
    try:
        _check_runtime()
        _serve(job, _fetch(job, reporter), reporter)
    except EngineError as error:
        logger.exception("The model could not be started.")
        reporter.say("failed", str(error))
    except OSError as error:
        logger.exception("The model's files could not be used.")
        reporter.say(
            "failed",
            f"The model's files could not be read or saved ({error.strerror}). Check that "
            f"{error.filename or job.cache_folder} can be used and that its disk has room, or set "
            "SAYSO_CACHE to another folder, and try again.",
        )
    return GAVE_UP


def _check_runtime() -> None:
    """Find out before a long download, not after it."""
    try:
        import xllamacpp  # noqa: F401
    except ImportError as error:
        raise EngineError(
            f"The local model cannot run on this computer yet ({error}). Install the library "
            "that is missing (on Debian or Ubuntu, usually: apt install libgomp1) and try again, "
            "or set ANTHROPIC_API_KEY or OPENAI_API_KEY to use a hosted model."
        ) from error


def _fetch(job: Job, reporter: Reporter) -> Path:
    # These take a while to import, so the lock is taken and the status shown first.
    from studio.engines import encoder
    from studio.engines.local import install

    if not encoder.is_installed(job.cache_folder):
        reporter.say("downloading", "Downloading the small model that matches by meaning")
        encoder.try_to_install(job.cache_folder)
    return install.obtain(job.model, job.cache_folder, reporter)


def _serve(job: Job, path: Path, reporter: Reporter) -> None:
    reporter.say("loading", "Loading the model")
    import xllamacpp

    key = secrets.token_urlsafe(32)
    try:
        server = xllamacpp.Server(_configure(xllamacpp.CommonParams(), job, path, key))
    except RuntimeError as error:
        raise EngineError(
            f"The model could not be loaded. Either memory is short, or {path} is damaged: "
            "close other programs, or delete or replace that file, and try again."
        ) from error
    url = f"{server.listening_address}/v1"
    reporter.board.write(
        State(phase="ready", message="The model is ready", model=reporter.model, url=url, key=key)
    )
    threading.Event().wait()


def _configure(params: Any, job: Job, path: Path, key: str) -> Any:
    params.model.path = str(path)
    params.hostnames = ["127.0.0.1"]
    params.port = 0  # Any that is free.
    params.api_keys = [key]
    params.ui = False
    params.endpoint_slots = False
    params.verbosity = 2  # Warnings and errors.
    params.n_ctx = job.context
    params.n_batch = params.n_ubatch = BATCH_TOKENS
    params.n_parallel = 1  # Requests from every process queue in the server, in order.
    params.n_threads_http = 32
    params.cache_ram_mib = PROMPT_CACHE_MIB
    params.cpuparams.n_threads = params.cpuparams_batch.n_threads = job.threads
    return params


if __name__ == "__main__":
    logging.basicConfig(format="%(asctime)s %(levelname)s %(message)s")
    sys.exit(main(Job.model_validate_json(sys.argv[1])))
