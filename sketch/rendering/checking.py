"""Whether a candidate is fit to become a page's next version."""

import re

from django.utils.html import escape

from sketch.content import Content
from sketch.look.palettes import AA, palette
from sketch.look.style import Style
from sketch.look.tones import contrast
from sketch.rendering.document import render_page
from studio.errors import Invalid
from studio.text import quoted

PLACEHOLDER = re.compile(
    r"""
    lorem\ ipsum
    | \[\s*(?:your|insert|add|enter|business|company|name|phone|email|address|price|city|location)
      \b[^\]]{0,40}\]
    | \b(?:your|insert)\ (?:\w+\ )?(?:text|name|title|headline|tagline|description)\ here\W*$
    | \b(?:text|title|headline|tagline|description|content)\ goes\ here\W*$
    | ^\W*placeholder(?:\ text)?\W*$
    """,
    re.IGNORECASE | re.VERBOSE,
)


def check_page(content: Content, style: Style) -> None:
    """Refuse a page that loses a text, holds a stand-in for one, or cannot be read."""
    body = render_page(content, style).partition("<body")[2]
    for address, text in content.texts().items():
        if text and f">{escape(text)}<" not in body:
            raise Invalid(f"{quoted(text)} would not be shown on the page.")
        if address not in content.edited and PLACEHOLDER.search(text):
            raise Invalid(f"{quoted(text)} is a placeholder, not something to put on a page.")
    if not _readable(style):
        raise Invalid("The words would be too hard to read in those colours.")


def _readable(style: Style) -> bool:
    colours = palette(style)
    pairs = [
        (ink, ground)
        for ink in (colours.text, colours.muted, colours.accent_text)
        for ground in (colours.page, colours.band, colours.card)
    ]
    return all(contrast(*pair) >= AA for pair in [*pairs, (colours.on_accent, colours.accent)])
