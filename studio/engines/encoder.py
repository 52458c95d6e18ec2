"""The small model that turns text into vectors: its files, and how it is run."""

import logging
from pathlib import Path
from typing import TYPE_CHECKING

from filelock import FileLock

from studio.engines.errors import EngineError

if TYPE_CHECKING:
    import numpy as np

logger = logging.getLogger(__name__)

REPO = "Xenova/all-MiniLM-L6-v2"
TOKENIZER = "tokenizer.json"
NETWORK = "onnx/model.onnx"
DIMENSIONS = 384
LONGEST_TOKENS = 256  # What the model was made for; the rest of a text is ignored.


def is_installed(folder: Path) -> bool:
    return all(_path(folder, name).is_file() for name in (TOKENIZER, NETWORK))


def try_to_install(folder: Path) -> None:
    """Sayso works without this model, so a failure is only logged."""
    from studio.engines import hub

    try:
        folder.mkdir(parents=True, exist_ok=True)
        with FileLock(folder / "encoder.lock"):
            for name in (TOKENIZER, NETWORK):
                if not _path(folder, name).is_file():
                    hub.download(hub.look_up(REPO, name), _path(folder, name))
    except (EngineError, OSError):
        logger.warning("%s could not be fetched, so matching goes by words alone.", REPO)


def _path(folder: Path, name: str) -> Path:
    return folder / REPO.replace("/", "--") / Path(name).name


class Encoder:
    def __init__(self, folder: Path) -> None:
        import onnxruntime
        from tokenizers import Tokenizer

        onnxruntime.disable_telemetry_events()
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = options.inter_op_num_threads = 1
        self._network = onnxruntime.InferenceSession(
            _path(folder, NETWORK), options, providers=["CPUExecutionProvider"]
        )
        self._tokenizer = Tokenizer.from_file(str(_path(folder, TOKENIZER))).compile()

    def encode(self, text: str) -> "np.ndarray":
        """The mean of the text's token vectors, at unit length."""
        import numpy as np

        encoding = self._tokenizer.encode(
            text[: LONGEST_TOKENS * 20], padding=None, truncation=None
        )
        *tokens, closing = encoding.ids
        ids = np.array([[*tokens[: LONGEST_TOKENS - 1], closing]], dtype=np.int64)
        inputs = {
            "input_ids": ids,
            "attention_mask": np.ones_like(ids),
            "token_type_ids": np.zeros_like(ids),
        }
        mean = self._network.run(None, inputs)[0][0].mean(axis=0)
        return mean / np.linalg.norm(mean)
