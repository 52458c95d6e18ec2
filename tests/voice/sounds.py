"""Synthesised speech, and noises that are not speech."""

import io
import os
import shutil
import subprocess
import wave

import numpy as np
import pytest

from studio.voice.audio import RATE


def speak(text, voice="en-us", speed=150):
    if not shutil.which("espeak-ng"):
        (pytest.fail if os.environ.get("CI") else pytest.skip)("espeak-ng is not installed.")
    command = ["espeak-ng", "--stdout", "-v", voice, "-s", str(speed), text]
    with wave.open(io.BytesIO(subprocess.check_output(command))) as clip:
        rate, samples = clip.getframerate(), np.frombuffer(clip.readframes(10**7), "<i2") / 32768
    length = len(samples) * RATE // rate
    return (np.fft.irfft(np.fft.rfft(samples), length) * RATE / rate).astype(np.float32)


def silence(seconds):
    return np.zeros(round(seconds * RATE), np.float32)


def hiss(seconds, level=0.05):
    return np.random.default_rng(1).normal(0, level, round(seconds * RATE)).astype(np.float32)


def tone(seconds, hertz=220, level=0.3):
    times = np.arange(round(seconds * RATE)) / RATE
    return (level * np.sin(2 * np.pi * hertz * times)).astype(np.float32)


def noises():
    knock = hiss(0.25, 0.4) * np.exp(-np.arange(RATE // 4, dtype=np.float32) / 300)
    return {
        "silence": silence(3),
        "hiss": hiss(3),
        "loud hiss": hiss(3, 0.3),
        "rumble": np.convolve(hiss(3, 0.5), np.ones(60, np.float32) / 60, "same"),
        "hum": tone(3, 50) + tone(3, 100, 0.1) + tone(3, 150, 0.05),
        "beep": np.concatenate([silence(0.3), tone(0.6, 880), silence(0.5)]),
        "typing": np.tile(knock, 12),
    }


def wav(samples, *, rate=RATE, channels=1):
    file = io.BytesIO()
    with wave.open(file, "wb") as clip:
        clip.setparams((channels, 2, rate, 0, "NONE", ""))
        clip.writeframes((np.clip(samples, -1, 1) * 32767).astype("<i2").tobytes())
    return file.getvalue()
