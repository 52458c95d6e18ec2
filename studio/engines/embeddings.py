"""Matching by meaning. Where it is not available, callers match by words."""

import atexit
import logging
import threading
from collections.abc import Sequence
from functools import cache, lru_cache
from pathlib import Path
from typing import TYPE_CHECKING

from django.conf import settings

from studio.engines import encoder
from studio.engines.choice import of_server
from studio.engines.errors import EngineError

if TYPE_CHECKING:
    import numpy as np

logger = logging.getLogger(__name__)

FINISH_SECONDS = 20

_loading = threading.Lock()
# It runs outside the interpreter's lock, so many turns at once would take every core.
_encoding = threading.Lock()


@atexit.register
def _finish_first() -> None:
    """A daemon thread that is inside onnxruntime as Python ends would abort the process."""
    for lock in (_loading, _encoding):
        lock.acquire(timeout=FINISH_SECONDS)


def available() -> bool:
    """Never downloads. The first call that finds the model's files loads them."""
    return _encoder() is not None


def embed(texts: Sequence[str]) -> "np.ndarray":
    """One row of unit length for each text, so that a dot product gives their likeness."""
    import numpy as np

    model = _encoder()
    if model is None:
        raise EngineError("Matching by meaning is not available.")
    rows = [_vector(model, text) for text in texts]
    return np.array(rows, dtype=np.float32).reshape(len(rows), encoder.DIMENSIONS)


@lru_cache(maxsize=4096)
def _vector(model: encoder.Encoder, text: str) -> "np.ndarray":
    with _encoding:
        return model.encode(text)


def _encoder() -> encoder.Encoder | None:
    folder = settings.CACHE_DIR / "models"
    if of_server().name == "none" or not encoder.is_installed(folder):
        return None
    with _loading:
        return _load(folder)


@cache
def _load(folder: Path) -> encoder.Encoder | None:
    try:
        return encoder.Encoder(folder)
    except Exception:  # onnxruntime's errors have no common base.
        logger.exception("%s could not be loaded from %s.", encoder.REPO, folder)
        return None
