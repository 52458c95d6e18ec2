"""The concrete colours of a style. Every pair that a page uses meets WCAG AA."""

import math
from dataclasses import dataclass
from functools import lru_cache

from sketch.look.style import Style
from sketch.look.tones import Tone, contrast

AA = 4.5
WHITE, BLACK = "#ffffff", "#000000"
WARM_HUE, COOL_HUE = 65.0, 245.0
PAGE_LIGHTNESS = {-1: 0.997, 0: 0.982, 1: 0.9, 2: 0.32, 3: 0.23, 4: 0.16}
# Enough to spare that the band and the cards, which differ a little from the page, pass too.
PAGE_CONTRAST = 6.5
NUDGE = 0.02


@dataclass(frozen=True)
class Palette:
    """`text`, `muted` and `accent_text` can be read on `page`, `band` and `card`.

    `on_accent` can be read on `accent`. `border` and `decoration` never carry text.
    """

    page: str
    band: str
    card: str
    text: str
    muted: str
    accent: str
    on_accent: str
    accent_text: str
    border: str
    decoration: str
    dark: bool


@lru_cache(maxsize=512)
def palette(style: Style) -> Palette:
    accent = _accent(style)
    page, dark = _page(style, accent)
    band, card = _band(style, page, dark), _card(page, dark)
    surfaces = [page.hex, band.hex, card.hex]
    away = 1 if dark else -1
    ink = Tone(0.6 + away * (0.35 + 0.07 * style.contrast), min(page.chroma * 2, 0.02), page.hue)
    text = Tone.of(style.text) if style.text else ink
    muted = text.lighter(-away * (0.19 - 0.06 * style.contrast))
    fill = _readable(accent, [page.hex], away, ratio=3 if dark else 1.4)
    fill, on_accent = _button(fill, dark)
    return Palette(
        page=page.hex,
        band=band.hex,
        card=card.hex,
        text=_readable(text, surfaces, away).hex,
        muted=_readable(muted, surfaces, away).hex,
        accent=fill.hex,
        on_accent=on_accent,
        accent_text=_readable(accent, surfaces, away).hex,
        border=band.lighter(away * 0.08).hex,
        decoration=style.second.hex if style.second else fill.hex,
        dark=dark,
    )


def _accent(style: Style) -> Tone:
    tone = Tone.of(style.accent).scaled(1 - 0.22 * style.calmness)
    towards = WARM_HUE if style.warmth > 0 else COOL_HUE
    gap = (towards - tone.hue + 180) % 360 - 180
    turn = math.copysign(min(abs(gap), 7 * abs(style.warmth)), gap)
    return tone._replace(hue=(tone.hue + turn) % 360).lighter(-0.06 * (style.darkness == 1))


def _page(style: Style, accent: Tone) -> tuple[Tone, bool]:
    if style.background:
        tone = Tone.of(style.background)
    else:
        tint = min(accent.chroma / 4, 0.007 if style.darkness < 1 else 0.028)
        tone = Tone(PAGE_LIGHTNESS[style.darkness], tint, accent.hue)
    tone = _warmed(tone, style.warmth)
    dark = contrast(tone.hex, WHITE) > contrast(tone.hex, BLACK)
    ink, away = (WHITE, -1) if dark else (BLACK, 1)
    return _readable(tone, [ink], away, ratio=PAGE_CONTRAST), dark


def _warmed(tone: Tone, warmth: int) -> Tone:
    if not warmth:
        return tone
    hue, amount = (WARM_HUE + 10, 0.013 * warmth) if warmth > 0 else (COOL_HUE, -0.01 * warmth)
    parts = [(tone.chroma, math.radians(tone.hue)), (amount, math.radians(hue))]
    across = sum(chroma * math.cos(angle) for chroma, angle in parts)
    up = sum(chroma * math.sin(angle) for chroma, angle in parts)
    lightness = min(tone.lightness, 0.985 - 0.01 * abs(warmth))
    return Tone(lightness, math.hypot(across, up), math.degrees(math.atan2(up, across)) % 360)


def _band(style: Style, page: Tone, dark: bool) -> Tone:
    band = page.lighter(0.035 if dark else -0.035)
    if style.second and not style.background and not dark:
        second = Tone.of(style.second)
        return Tone(band.lightness, min(second.chroma, 0.035), second.hue)
    return band._replace(chroma=page.chroma + min(page.chroma, 0.011))


def _card(page: Tone, dark: bool) -> Tone:
    if dark:
        return page.lighter(0.06)
    return Tone(min(1.0, max(0.96, page.lightness + 0.045)), min(page.chroma / 2, 0.02), page.hue)


def _button(fill: Tone, dark: bool) -> tuple[Tone, str]:
    """Middle tones look better deepened under white words than left under dark ones."""
    if fill.lightness < (0.56 if dark else 0.67):
        return _readable(fill, [WHITE], -1), WHITE
    ink = Tone(0.2, min(fill.chroma, 0.03), fill.hue).hex
    return _readable(fill, [ink], 1), ink


def _readable(tone: Tone, others: list[str], away: int, ratio: float = AA) -> Tone:
    """The tone, made lighter (1) or darker (-1) until it stands out from all the others."""
    while 0 < tone.lightness + away * NUDGE / 2 < 1:
        code = tone.hex
        if all(contrast(code, other) >= ratio for other in others):
            return tone
        tone = tone.lighter(away * NUDGE)
    return Tone(1.0 if away > 0 else 0.0, 0.0, 0.0)
