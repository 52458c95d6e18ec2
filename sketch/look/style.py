"""How a page looks. Closed sets and numbers only, so nothing that a person types reaches CSS."""

from dataclasses import dataclass
from typing import Annotated, Literal

from pydantic import BaseModel, ConfigDict, Field

Layout = Literal["centred", "split", "editorial", "banner", "cards"]
Typeface = Literal[
    "sans", "serif", "elegant", "rounded", "geometric", "slab", "mono", "handwritten"
]
Motif = Literal[
    "none",
    "dots",
    "stripes",
    "waves",
    "leaves",
    "flowers",
    "stars",
    "hearts",
    "paws",
    "grid",
    "circles",
    "confetti",
]
Corners = Literal["square", "soft", "round"]
Step = Annotated[int, Field(ge=-2, le=2)]

DARK_FROM = 2  # The darkness at which a page turns to light words on a dark ground.


class Colour(BaseModel):
    model_config = ConfigDict(frozen=True)

    red: int = Field(ge=0, le=255)
    green: int = Field(ge=0, le=255)
    blue: int = Field(ge=0, le=255)

    @classmethod
    def from_hex(cls, code: str) -> "Colour":
        red, green, blue = bytes.fromhex(code.removeprefix("#"))
        return cls(red=red, green=green, blue=blue)

    @property
    def hex(self) -> str:
        return f"#{self.red:02x}{self.green:02x}{self.blue:02x}"


class Style(BaseModel):
    """A colour that is None follows from the accent. Every step is 0 until someone moves it."""

    model_config = ConfigDict(frozen=True)

    accent: Colour = Colour(red=61, green=90, blue=128)
    second: Colour | None = None
    background: Colour | None = None
    text: Colour | None = None
    warmth: Step = 0
    calmness: Step = 0
    darkness: int = Field(default=0, ge=-1, le=4)
    contrast: int = Field(default=0, ge=-1, le=1)
    spacing: Step = 0
    text_size: int = Field(default=0, ge=-2, le=3)
    heading_size: Step = 0
    weight: int = Field(default=0, ge=-1, le=1)
    typeface: Typeface = "sans"
    layout: Layout = "centred"
    motif: Motif = "none"
    corners: Corners = "soft"
    shadows: bool = True


@dataclass(frozen=True)
class Wish:
    """One change to one field of a style: either a value `to` take or steps to move `by`.

    A step makes a colour lighter, and takes a closed set to its next choice. `name` is what the
    author called a colour.
    """

    field: str
    to: Colour | str | int | None = None
    by: int = 0
    name: str = ""
