"""Colours by the names that people give them."""

from collections.abc import Sequence
from functools import cache
from pathlib import Path

from sketch.look.style import Colour
from sketch.look.tones import Tone

# Each shade moves lightness a share of the way to a target, and scales chroma.
SHADES = {
    word: shade
    for words, shade in {
        "light lighter": (0.9, 0.6, 0.7),
        "pale paler pastel": (0.94, 0.8, 0.4),
        "dark darker": (0.25, 0.55, 0.8),
        "deep deeper rich richer": (0.3, 0.45, 1.05),
        "bright brighter vivid vibrant neon bold strong": (0.7, 0.3, 1.35),
        "soft softer gentle": (0.8, 0.4, 0.6),
        "muted dusty dusky faded smoky earthy": (0.6, 0.4, 0.5),
    }.items()
    for word in words.split()
}


@cache
def named_colours() -> dict[str, Colour]:
    colours = {}
    for name in ("survey.txt", "preferred.txt"):
        for line in (Path(__file__).parent / "data" / name).read_text("utf-8").splitlines():
            code, _, words = line.partition(" ")
            if code != "#":
                colour = Colour.from_hex(code)
                colours[words] = colours[words.replace("grey", "gray")] = colour
    return colours


def shaded(colour: Colour, shades: Sequence[str]) -> Colour:
    for shade in shades:
        target, share, strength = SHADES[shade]
        tone = Tone.of(colour)
        colour = tone.lighter((target - tone.lightness) * share).scaled(strength).colour
    return colour
