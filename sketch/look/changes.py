"""Granting wishes about the look, and saying what came of them."""

from collections.abc import Iterable
from itertools import pairwise
from typing import Any, get_args

from sketch.look.palettes import palette
from sketch.look.style import DARK_FROM, Colour, Style, Wish
from sketch.look.tones import Tone

# For each field that moves in steps: what moves, and the words for down and up.
STEPS = {
    "warmth": ("the colours", "cooler", "warmer"),
    "calmness": ("the colours", "livelier", "calmer"),
    "darkness": ("the page", "lighter", "darker"),
    "contrast": ("the contrast", "softer", "stronger"),
    "spacing": ("the spacing", "tighter", "roomier"),
    "text_size": ("the text", "smaller", "bigger"),
    "heading_size": ("the headings", "smaller", "bigger"),
    "weight": ("the headings", "thinner", "bolder"),
}
COLOURS = {
    "accent": "the main colour",
    "second": "the second colour",
    "background": "the background",
    "text": "the text",
}
CHOICES = {
    "typeface": "the type",
    "layout": "the layout",
    "motif": "the pattern",
    "corners": "the corners",
    "shadows": "the shadows",
}
SHADE_STEP = 0.1
OTHER_HUE = 75


def apply(style: Style, wishes: Iterable[Wish]) -> tuple[Style, str]:
    """The new style, and a reply that claims only what really changed."""
    made, notes = [], []
    wishes = list(dict.fromkeys(wishes))
    for wish in wishes:
        changed, words = _grant(style, wish)
        if changed == style:
            notes.append(words)
        else:
            made.append(words)
        style = changed
    if not made:
        return style, " ".join(dict.fromkeys(notes)) or "The look is as it was."
    reply = f"I {_listed(list(dict.fromkeys(made)))}."
    if any(wish.field == "text" for wish in wishes) and _text_was_adjusted(style):
        reply += " I adjusted the text's shade so that it can be read on this background."
    return style, reply


def _grant(style: Style, wish: Wish) -> tuple[Style, str]:
    if wish.field == "darkness" and style.background:
        if wish.by:
            return _recolour(style, Wish("background", by=-wish.by))
        cleared = _with(style, background=None, darkness=wish.to)
        return cleared, f"made the page {'dark' if cleared.darkness >= DARK_FROM else 'light'}"
    if wish.field in STEPS:
        return _step(style, wish)
    return _recolour(style, wish) if wish.field in COLOURS else _choose(style, wish)


def _step(style: Style, wish: Wish) -> tuple[Style, str]:
    what, down, up = STEPS[wish.field]
    lowest, highest = _bounds(wish.field)
    now = getattr(style, wish.field)
    wanted = wish.to if isinstance(wish.to, int) else now + wish.by
    value = max(lowest, min(highest, wanted))
    if value != now:
        return _with(style, **{wish.field: value}), f"made {what} {up if value > now else down}"
    if wish.by:
        return style, f"I can't make {what} any {up if wish.by > 0 else down}: that is the limit."
    return style, "It already looks that way."


def _bounds(field: str) -> tuple[int, int]:
    lowest, highest = Style.model_fields[field].metadata
    return lowest.ge, highest.le


def _recolour(style: Style, wish: Wish) -> tuple[Style, str]:
    what = COLOURS[wish.field]
    if isinstance(wish.to, Colour):
        changed = _with(style, **{wish.field: wish.to})
        if changed == style:
            return style, f"{what.capitalize()} is already {wish.name}."
        if wish.field == "accent":
            changed = _with(changed, second=None)
        return changed, f"made {what} {wish.name}"
    shown = Colour.from_hex(getattr(palette(style), _role(wish.field)))
    now = Tone.of(getattr(style, wish.field) or shown)
    if not wish.by:
        other = Tone(now.lightness, max(now.chroma, 0.03), (now.hue + OTHER_HUE) % 360)
        return _with(style, **{wish.field: other.colour}), f"changed {what}"
    way = "lighter" if wish.by > 0 else "darker"
    changed = _with(style, **{wish.field: now.lighter(SHADE_STEP * wish.by).colour})
    if not 0.02 < now.lightness + wish.by * 0.03 < 1:
        return style, f"I can't make {what} any {way}: that is the limit."
    return changed, f"made {what} {way}"


def _role(field: str) -> str:
    return {"background": "page", "second": "decoration"}.get(field, field)


def _choose(style: Style, wish: Wish) -> tuple[Style, str]:
    what, now, value = CHOICES[wish.field], getattr(style, wish.field), wish.to
    if wish.by:
        choices = [c for c in get_args(Style.model_fields[wish.field].annotation) if c != "none"]
        value = choices[(choices.index(now) + 1) % len(choices) if now in choices else 0]
    changed = _with(style, **{wish.field: value})
    if changed == style:
        return style, "It already looks that way."
    if value in ("none", False):
        return changed, f"removed {what}"
    return changed, f"added {what}" if wish.field == "shadows" else f"changed {what} to {value}"


def _with(style: Style, **changes: Any) -> Style:
    return Style.model_validate({**dict(style), **changes})


def _text_was_adjusted(style: Style) -> bool:
    return style.text is not None and palette(style).text != style.text.hex


def _listed(parts: list[str]) -> str:
    """As in "made the page darker and the text bigger"."""
    *others, last = [
        part.removeprefix("made ") if before.startswith("made ") else part
        for before, part in pairwise(["", *parts])
    ]
    return f"{', '.join(others)} and {last}" if others else last
