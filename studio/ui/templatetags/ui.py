"""Template tags that every page may use."""

import re
import zlib
from datetime import datetime, timedelta
from functools import cache
from pathlib import Path
from typing import Any
from urllib.parse import unquote

from django import template
from django.contrib.staticfiles import finders
from django.template.loader import render_to_string
from django.templatetags.static import static
from django.utils import timezone
from django.utils.html import format_html
from django.utils.safestring import SafeString, mark_safe
from django.utils.timesince import timesince

from studio import navigation
from studio.accounts.middleware import seats_in

register = template.Library()

SPRITE = "studio/icons.svg"
COLOURS = ("blue", "amber", "green", "purple", "pink", "teal", "orange", "red", "grey")


@cache
def icon_names() -> frozenset[str]:
    sprite = Path(str(finders.find(SPRITE))).read_text(encoding="utf-8")
    return frozenset(re.findall(r'<symbol id="([^"]+)"', sprite))


@register.simple_tag
def icon(name: str, classes: str = "") -> SafeString:
    """A decorative line icon. The words beside it, or an aria-label, carry the meaning."""
    if name not in icon_names():
        raise ValueError(f"There is no icon named {name!r} in {SPRITE}.")
    return format_html(
        '<svg class="icon {}" aria-hidden="true"><use href="{}#{}"/></svg>',
        classes,
        static(SPRITE),
        name,
    )


@register.simple_tag
def mark() -> SafeString:
    return format_html('<img class="mark" src="{}" alt="">', static("studio/mark.svg"))


@register.filter
def colour(text: object) -> str:
    """The same colour for the same text, on every page and after every restart."""
    return COLOURS[zlib.crc32(str(text).encode(errors="replace")) % (len(COLOURS) - 1)]


@register.filter
def ago(moment: datetime) -> str:
    is_fresh = timezone.now() - moment < timedelta(minutes=1)
    return "just now" if is_fresh else f"{timesince(moment, depth=1)} ago"


@register.filter
def initial(text: object) -> str:
    return next((letter.upper() for letter in str(text) if letter.isalnum()), "·")


@register.simple_tag(takes_context=True)
def current(context: template.Context, url: str, exact: bool = False) -> str:
    """Marks a link that leads to this page, or to one above it."""
    path, url = context["request"].path, unquote(url)
    here = path == url or (not exact and path.startswith(f"{url}/"))
    return mark_safe('aria-current="page"') if here else ""


@register.inclusion_tag("studio/_sidebar.html", takes_context=True)
def sidebar(context: template.Context) -> dict[str, Any]:
    request = context["request"]
    sections = navigation.sections() if request.member else []
    return {
        "request": request,
        "links": navigation.links(),
        "sections": [render_to_string(s.template, s.context(request), request) for s in sections],
        "seats": seats_in(request.user.memberships.all()),
    }
