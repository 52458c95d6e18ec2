"""The whole page: no script, one style element, and nothing fetched from elsewhere."""

import re
from collections.abc import Callable, Mapping
from types import MappingProxyType

from django.template.loader import render_to_string
from django.utils.safestring import mark_safe
from django.utils.text import Truncator

from sketch.content import Content
from sketch.look.palettes import palette
from sketch.look.style import Style
from sketch.models import Picture
from sketch.rendering.blocks import Block, Drafter, cover_of, embedded, menu_of
from sketch.rendering.direction import direction_of
from sketch.rendering.live import Live
from sketch.rendering.stylesheet import stylesheet

DESCRIPTION_LENGTH = 200
LONG_HEADLINES = ((90, "very-long"), (42, "long"))
CALLING = re.compile(r"\b(call|ring|phone|e-?mail|find|visit)\b", re.IGNORECASE)


def render_page(
    content: Content,
    style: Style,
    *,
    pictures: Mapping[str, Picture] = MappingProxyType({}),
    locate: Callable[[Picture], str] = embedded,
    editable: bool = False,
    live: Live | None = None,
) -> str:
    """`locate` gives a picture's address, and `live` what its forms, lists and agent show."""
    drafter = Drafter(pictures, locate, editable, live)
    blocks = drafter.blocks(content)
    hero = content.hero
    heading = "headline" if hero.headline or not hero.name else "name"
    sheet = stylesheet(style, editable=editable, connected=content.is_connected)
    context = {
        "language": content.language,
        "direction": direction_of(content),
        "title": _title(content),
        "description": _description(content),
        "stylesheet": mark_safe(sheet),
        "style": style,
        "accent": palette(style).accent,
        "motif": f"sketch/page/motifs/{style.motif}.svg",
        "editable": editable,
        "hero": drafter.words("hero", hero),
        "heading": drafter.words("hero", hero)[heading],
        "length": next((name for n, name in LONG_HEADLINES if len(hero.headline) > n), "short"),
        "shows_name": heading == "headline" and (not hero.name or hero.name != hero.headline),
        "name": hero.name,
        "target": _target(hero.button, blocks),
        "cover": cover_of(blocks),
        "menu": menu_of(blocks),
        "blocks": blocks,
        "assistant": _assistant(content, drafter),
        "is_checked": live is None,
    }
    return render_to_string("sketch/page/document.html", context)


def _target(button: str, blocks: list[Block]) -> Block | None:
    kinds = ("contact", "form") if CALLING.search(button) else ("form", "contact")
    ways = (block for kind in kinds for block in blocks if block.kind == kind)
    return next(ways, None) or next(iter(blocks), None)


def _assistant(content: Content, drafter: Drafter) -> dict[str, object] | None:
    """Visitors get no button for an agent that has been withdrawn."""
    live = drafter.live
    if content.assistant is None or (live and not live.chat and not drafter.editable):
        return None
    return {
        "label": content.assistant.button,
        "button": drafter.words("assistant", content.assistant)["button"],
        "address": live and live.chat,
        "is_framed": live and live.frames_chat,
    }


def _title(content: Content) -> str:
    names = dict.fromkeys(filter(None, [content.hero.name, content.hero.headline]))
    return " · ".join(names) or next((each.title for each in content.sections if each.title), "")


def _description(content: Content) -> str:
    hero = content.hero
    texts = [hero.tagline, *(section.text for section in content.sections), hero.headline]
    first = " ".join(next(filter(None, texts), "").split())
    if len(first) <= DESCRIPTION_LENGTH:
        return first
    return Truncator(first).chars(DESCRIPTION_LENGTH)
