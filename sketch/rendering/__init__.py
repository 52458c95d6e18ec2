"""Content and a style, made into one HTML file."""

from sketch.rendering.checking import check_page
from sketch.rendering.document import render_page

__all__ = ["check_page", "render_page"]
