"""Word error and delay of local Whisper on synthesised speech.

python -m tests.benchmarks.whisper
"""

import os
import re
import statistics
import time

import django
import numpy as np

from tests.voice import sounds

PHRASES = [
    "I want a page for my bakery",
    "It is mainly for families with young children",
    "Make it warmer and a bit darker",
    "We open later on Fridays",
    "Let's leave the online shop for later",
    "Add a section about our birthday cakes",
    "Actually make it about a candle making workshop instead",
    "Give me a second to think",
    "Use a larger font and more space",
    "Undo that",
    "Yes please",
    "No",
]
CONDITIONS = {"en-us, quiet": ("en-us", 0), "en-gb, with hiss": ("en-gb", 0.01)}


def word_errors(said, heard):
    wanted, got = (re.findall(r"[\w']+", text.lower()) for text in (said, heard))
    row = list(range(len(got) + 1))
    for i, word in enumerate(wanted, 1):
        above, row = row, [i]
        for j, other in enumerate(got, 1):
            row.append(min(above[j] + 1, row[-1] + 1, above[j - 1] + (word != other)))
    return row[-1]


def measure(whisper, voice, noise, draft):
    errors, seconds, start = 0, [], time.process_time()
    for phrase in PHRASES:
        clip = np.concatenate([sounds.silence(0.3), sounds.speak(phrase, voice)])
        clip += sounds.hiss(len(clip) / sounds.RATE, noise)
        began = time.perf_counter()
        heard = whisper.transcribe(clip, "en", draft=draft)
        seconds.append(time.perf_counter() - began)
        if wrong := word_errors(phrase, heard):
            errors += wrong
            print(f"  {phrase!r} was heard as {heard!r}")
    words = sum(len(phrase.split()) for phrase in PHRASES)
    processor = (time.process_time() - start) / len(PHRASES)
    median = statistics.median(seconds)
    return f"{errors} of {words} words wrong, median {median:.2f} s, processor {processor:.2f} s"


def main():
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "config.settings")
    django.setup()
    from studio.voice.recogniser import load_whisper

    whisper = load_whisper(lambda message, progress: None)
    for name, (voice, noise) in CONDITIONS.items():
        print(f"{name}: {measure(whisper, voice, noise, draft=False)}")
    print(f"captions: {measure(whisper, 'en-us', 0, draft=True)}")
    heard = {name: whisper.transcribe(clip, "en") for name, clip in sounds.noises().items()}
    print(f"noises: {heard}")


if __name__ == "__main__":
    main()
