"""Colours as lightness, chroma and hue (Oklch), in which equal steps look equal."""

from functools import lru_cache
from typing import NamedTuple

from coloraide import Color

from sketch.look.style import Colour


class Tone(NamedTuple):
    lightness: float
    chroma: float
    hue: float

    @classmethod
    def of(cls, colour: Colour) -> "Tone":
        return cls(*Color(colour.hex).convert("oklch").coords(nans=False))

    def lighter(self, by: float) -> "Tone":
        return self._replace(lightness=min(1.0, max(0.0, self.lightness + by)))

    def scaled(self, strength: float) -> "Tone":
        return self._replace(chroma=self.chroma * strength)

    @property
    def hex(self) -> str:
        """The nearest colour of this lightness and hue that a screen can show."""
        return _shown(self)

    @property
    def colour(self) -> Colour:
        return Colour.from_hex(self.hex)


def contrast(one: str, other: str) -> float:
    """As WCAG 2.1 defines it."""
    darker, lighter = sorted(map(_luminance, (one, other)))
    return (lighter + 0.05) / (darker + 0.05)


# A palette asks about the same few colours many times.
@lru_cache(maxsize=4096)
def _shown(tone: Tone) -> str:
    colour = Color("oklch", list(tone)).convert("srgb")
    return colour.to_string(hex=True, fit={"method": "raytrace", "pspace": "oklch"})


@lru_cache(maxsize=4096)
def _luminance(code: str) -> float:
    return Color(code).luminance()
