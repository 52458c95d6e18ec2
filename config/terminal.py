"""The model's download and preparation, as seen in the terminal."""

import sys
import time

from django.conf import settings
from tqdm import tqdm

from studio.engines import registry

POLL_SECONDS = 0.3
BAR = "{desc} {percentage:3.0f}%|{bar}|"


def show_model_progress() -> None:
    """Draw a bar for each phase until the model is ready, or say why it is not."""
    screen = sys.stdout if settings.LOG_FORMAT == "JSON" else sys.stderr  # Which is the log.
    while (status := registry.status()).phase not in ("ready", "failed", "off"):
        phase = status.phase
        # A log gets a line now and then; a terminal, a bar that moves.
        every = POLL_SECONDS if screen.isatty() else 10
        shape = "{desc}" if status.progress is None else BAR
        with tqdm(
            total=1,
            desc=status.message,
            bar_format=shape,
            mininterval=every,
            miniters=0,
            file=screen,
        ) as bar:
            while (status := registry.status()).phase == phase:
                bar.bar_format = "{desc}" if status.progress is None else BAR
                bar.set_description_str(status.message, refresh=False)
                bar.update((status.progress or 0) - bar.n)
                time.sleep(POLL_SECONDS)
            if status.phase != "failed":
                bar.n = 1
    print(f"The model is ready: {status.model}" if status.ready else status.message, flush=True)
