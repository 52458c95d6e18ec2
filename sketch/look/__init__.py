"""The look of a page, which needs no model."""

from sketch.look.changes import apply
from sketch.look.first import first_style
from sketch.look.palettes import Palette, palette
from sketch.look.style import Colour, Style, Wish

__all__ = ["Colour", "Palette", "Style", "Wish", "apply", "first_style", "palette"]
