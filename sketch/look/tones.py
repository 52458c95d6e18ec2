"""Colours as lightness, chroma and hue (Oklch), in which equal steps look equal."""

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
        colour = Color("oklch", list(self)).convert("srgb")
        return colour.to_string(hex=True, fit={"method": "raytrace", "pspace": "oklch"})

    @property
    def colour(self) -> Colour:
        return Colour.from_hex(self.hex)


def contrast(one: str, other: str) -> float:
    return Color(one).contrast(other, method="wcag21")
