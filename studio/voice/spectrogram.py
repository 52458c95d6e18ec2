"""Sound as Whisper was trained to see it: a log-mel spectrogram, 100 columns a second."""

from functools import cache

import numpy as np

from studio.voice.audio import RATE

WINDOW = 400
HOP = 160
# Slaney's mel scale is linear up to 1,000 Hz, which is 15 mels, and logarithmic above.
KNEE_HERTZ = 1000
KNEE_MELS = 15
LOG_STEP = np.log(6.4) / 27


def spectrogram(samples: np.ndarray, *, bands: int, seconds: int) -> np.ndarray:
    """Of the samples followed by silence, `seconds` in all. The shape is (1, bands, columns)."""
    padded = np.pad(samples, (0, seconds * RATE - len(samples)))
    centred = np.pad(padded, WINDOW // 2, mode="reflect")
    windows = np.lib.stride_tricks.sliding_window_view(centred, WINDOW)[::HOP][:-1]
    power = np.abs(np.fft.rfft(windows * np.hanning(WINDOW + 1)[:-1])) ** 2
    # A matrix product would wake BLAS's threads, which then spin on the cores that Whisper needs.
    levels = np.log10(np.maximum(np.einsum("bf,cf->bc", _filters(bands), power), 1e-10))
    scaled = (np.maximum(levels, levels.max() - 8) + 4) / 4
    return np.ascontiguousarray(scaled[np.newaxis], dtype=np.float32)


@cache
def _filters(bands: int) -> np.ndarray:
    """Overlapping triangles of equal area, evenly spaced in mels."""
    top = KNEE_MELS + np.log(RATE / 2 / KNEE_HERTZ) / LOG_STEP
    mels = np.linspace(0, top, bands + 2)
    edges = KNEE_HERTZ * np.where(
        mels < KNEE_MELS, mels / KNEE_MELS, np.exp((mels - KNEE_MELS) * LOG_STEP)
    )
    hertz = np.fft.rfftfreq(WINDOW, 1 / RATE)
    corners = np.lib.stride_tricks.sliding_window_view(edges, 3)
    return np.array([np.interp(hertz, each, [0, 2 / (each[2] - each[0]), 0]) for each in corners])
