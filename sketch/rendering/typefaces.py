"""Typefaces from fonts that visitors already have. Each stack covers Apple, Windows and Linux."""

from dataclasses import dataclass

SANS = 'Inter, system-ui, -apple-system, "Segoe UI", Roboto, sans-serif'
HUMANIST = 'Seravek, "Segoe UI", "Noto Sans", Roboto, sans-serif'
BOOK = '"Iowan Old Style", Charter, "Charis SIL", "Sitka Text", Georgia, "Noto Serif", serif'
AVENIR = '"Avenir Next", Avenir, Inter, "Segoe UI", Roboto, sans-serif'


@dataclass(frozen=True)
class Typeface:
    headings: str
    body: str
    weights: tuple[int, int, int]  # Light, usual and heavy.
    tracking: float  # In ems, at display sizes.
    scale: float = 1  # Evens out fonts that run large or small.
    leading: float = 1.06


TYPEFACES = {
    "sans": Typeface(f'"Inter Display", {SANS}', SANS, (300, 600, 800), -0.028),
    "serif": Typeface(
        f'"Iowan Old Style", "Palatino Linotype", Palatino, P052, {BOOK}',
        BOOK,
        (300, 500, 700),
        -0.022,
        scale=1.04,
    ),
    "elegant": Typeface(
        'Didot, "Bodoni MT", "Noto Serif Display", "Sitka Banner", Baskerville, Georgia, serif',
        AVENIR,
        (300, 400, 700),
        -0.02,
        scale=1.04,
    ),
    "rounded": Typeface(
        f'ui-rounded, Quicksand, Nunito, "Arial Rounded MT Bold", Calibri, {HUMANIST}',
        f"ui-rounded, Nunito, {HUMANIST}",
        (400, 700, 900),
        -0.028,
    ),
    "geometric": Typeface(
        f'Futura, "Century Gothic", Montserrat, "URW Gothic", {AVENIR}',
        AVENIR,
        (300, 600, 800),
        -0.025,
        scale=0.96,
    ),
    "slab": Typeface(
        'Rockwell, "Rockwell Nova", "Roboto Slab", "Sitka Small", "DejaVu Serif", serif',
        HUMANIST,
        (300, 600, 800),
        -0.018,
        scale=0.95,
        leading=1.1,
    ),
    "mono": Typeface(
        'ui-monospace, "Cascadia Code", Menlo, Consolas, "Noto Sans Mono", monospace',
        SANS,
        (300, 500, 800),
        -0.05,
        scale=0.84,
        leading=1.12,
    ),
    "handwritten": Typeface(
        '"Segoe Print", "Bradley Hand", Chilanka, "Comic Neue", casual, cursive',
        HUMANIST,
        (400, 600, 900),
        -0.02,
        leading=1.15,
    ),
}
