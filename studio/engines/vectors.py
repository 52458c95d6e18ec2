"""Embeddings that take seconds to make, kept beside the model so that they outlive a restart."""

import hashlib
import json
import logging
import uuid
from collections.abc import Sequence
from pathlib import Path

import numpy as np
from django.conf import settings

from studio.engines import embeddings, encoder

logger = logging.getLogger(__name__)


def stored_vectors(texts: Sequence[str]) -> np.ndarray:
    """One row for each text. The file is named for the model and the texts: it is never stale."""
    name = hashlib.sha256(json.dumps([encoder.REPO, *texts]).encode()).hexdigest()
    path = settings.CACHE_DIR / "vectors" / f"{name}.npy"
    try:
        return np.load(path)
    except (OSError, ValueError, EOFError):
        vectors = embeddings.embed(texts)
    _store(vectors, path)
    return vectors


def _store(vectors: np.ndarray, path: Path) -> None:
    unfinished = path.with_name(f"{uuid.uuid4().hex}.part.npy")
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        np.save(unfinished, vectors)
        unfinished.replace(path)
    except OSError as error:
        logger.warning("Embeddings could not be kept for the next start: %s", error)
