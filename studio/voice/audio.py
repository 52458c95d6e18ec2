"""The one kind of sound that is accepted: a short WAV clip, mono, 16-bit, at 16 kHz."""

import io
import wave

import numpy as np

from studio.errors import Invalid, TooLarge

RATE = 16_000
MAX_SECONDS = 30  # All that Whisper hears at once.
MAX_BYTES = MAX_SECONDS * RATE * 2 + 4096
TOO_LONG = f"A spoken phrase can last up to {MAX_SECONDS} seconds."


def read_clip(data: bytes) -> np.ndarray:
    """The clip's samples, from -1 to 1."""
    if len(data) > MAX_BYTES:
        raise TooLarge(TOO_LONG)
    try:
        with wave.open(io.BytesIO(data)) as clip:
            shape = (clip.getnchannels(), clip.getsampwidth(), clip.getframerate())
            if shape != (1, 2, RATE):
                raise Invalid("The recording must be mono, 16-bit and sampled at 16 kHz.")
            promised = clip.getnframes()
            frames = clip.readframes(MAX_BYTES)
    except (wave.Error, EOFError, RuntimeError):
        raise Invalid("The recording is not a WAV file.") from None
    if len(frames) != promised * 2:
        raise Invalid("The recording is incomplete.")
    if promised > MAX_SECONDS * RATE:
        raise TooLarge(TOO_LONG)
    return np.frombuffer(frames, "<i2").astype(np.float32) / 32768
