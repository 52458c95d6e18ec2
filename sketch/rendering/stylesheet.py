"""A style as CSS: a few variables, then the sheets that read them."""

import re
from dataclasses import asdict
from functools import cache

from django.template.loader import render_to_string

from sketch.look.palettes import palette
from sketch.look.style import Style
from sketch.rendering.typefaces import TYPEFACES

RADII = {"square": ("0px", "0px"), "soft": ("14px", "10px"), "round": ("30px", "999px")}
SHADOW = "0 1px 2px var(--shade), 0 14px 36px -14px var(--shade-deep)"


def stylesheet(style: Style, *, editable: bool = False, connected: bool = False) -> str:
    variables = "".join(f"  --{name}: {value};\n" for name, value in _variables(style).items())
    sheets = ["base", "frame", "art", "sections"]
    if connected:
        sheets.append("connections")
    sheets.append(f"layouts/{style.layout}")
    if editable:
        sheets.append("editing")
    return f":root {{\n{variables}}}\n" + "".join(map(_sheet, sheets))


def _variables(style: Style) -> dict[str, object]:
    colours = asdict(palette(style))
    dark = colours.pop("dark")
    typeface = TYPEFACES[style.typeface]
    radius, button_radius = RADII[style.corners]
    return {
        **{name.replace("_", "-"): colour for name, colour in colours.items()},
        "scheme": "dark" if dark else "light",
        "shade": "#00000040" if dark else "#0000000d",
        "shade-deep": "#00000099" if dark else "#00000030",
        "shadow": SHADOW if style.shadows else "none",
        "radius": radius,
        "button-radius": button_radius,
        "space": round(1.28**style.spacing, 3),
        "text-scale": round(1.1**style.text_size, 3),
        "heading-scale": round(typeface.scale * 1.15**style.heading_size, 3),
        "heading-font": typeface.headings,
        "body-font": typeface.body,
        "heading-weight": typeface.weights[style.weight + 1],
        "tracking": f"{typeface.tracking}em",
        "leading": typeface.leading,
    }


@cache
def _sheet(name: str) -> str:
    source = render_to_string(f"sketch/page/styles/{name}.css")
    return re.sub(r"\n{2,}", "\n", re.sub(r"(?s)/\*.*?\*/", "", source))
