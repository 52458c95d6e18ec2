"""How each type of value is drawn. Built here, not in a template, as a page holds thousands."""

from collections.abc import Callable

from django.urls import reverse
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString

from builder.records.display import Cell
from builder.records.fields.numbers import Rating
from builder.records.plan import PlanField
from builder.records.schema import Field
from builder.records.views.places import record_url
from studio.ui.templatetags.ui import icon

BRIEF_TEXT = 200
BRIEF_ITEMS = 3

NEUTRAL_COLOURS = ("blue", "amber", "purple", "teal", "pink", "orange")
# Green and red carry a meaning, so only options that share it get them.
MEANINGS = {
    "green": "accepted, active, approved, available, complete, completed, delivered, done, "
    "finished, hired, paid, published, resolved, won, yes",
    "red": "blocked, canceled, cancelled, declined, failed, lost, missed, no show, no-show, "
    "overdue, rejected, urgent",
    "grey": "archived, closed, draft, inactive, none, other",
}
COLOUR_OF_WORD = {word: colour for colour, words in MEANINGS.items() for word in words.split(", ")}


def option_colour(option: str, field: Field | PlanField) -> str:
    if option not in field.options:
        return "grey"
    neutral = NEUTRAL_COLOURS[field.options.index(option) % len(NEUTRAL_COLOURS)]
    return COLOUR_OF_WORD.get(option.lower(), neutral)


def and_more(drawn: SafeString, more: int) -> SafeString:
    return format_html('{} <span class="muted">+{}</span>', drawn, more) if more else drawn


def tags(cell: Cell, brief: bool) -> SafeString:
    options = cell.value if isinstance(cell.value, list) else [cell.value]
    shown = options[:BRIEF_ITEMS] if brief else options
    drawn = format_html_join(
        " ",
        '<span class="tag {}"><span class="truncate" dir="auto">{}</span></span>',
        ((option_colour(option, cell.field), option) for option in shown),
    )
    return and_more(drawn, len(options) - len(shown))


def links(cell: Cell, brief: bool) -> SafeString:
    shown = cell.links[:BRIEF_ITEMS] if brief else cell.links
    chips = format_html_join(
        " ",
        '<a class="chip" href="{}"><span class="truncate" dir="auto">{}</span></a>',
        ((record_url(cell.field.linked, link.id), link.title) for link in shown),
    )
    return and_more(chips, len(cell.links) - len(shown))


def file(cell: Cell, brief: bool) -> SafeString:
    return format_html_join(
        "",
        '<a class="chip" href="{}">{}<span class="truncate" dir="auto">{}</span></a>',
        ((reverse("upload", args=[link.id]), icon("paperclip"), link.title) for link in cell.links),
    )


def stars(cell: Cell, brief: bool) -> SafeString:
    marks = ((icon("star", "lit" if at < cell.value else ""),) for at in range(Rating.highest))
    return format_html(
        '<span class="stars" role="img" aria-label="{} of {} stars">{}</span>',
        cell.value,
        Rating.highest,
        format_html_join("", "{}", marks),
    )


def tick(cell: Cell, brief: bool) -> SafeString:
    return format_html(
        '<span class="tick {}" role="img" aria-label="{}">{}</span>',
        "ticked" if cell.value else "",
        cell.text,
        icon("check") if cell.value else "",
    )


def address(cell: Cell, brief: bool) -> SafeString:
    # A stored web address always starts with http:// or https://.
    scheme = {"email": "mailto:", "phone": "tel:"}.get(cell.field.type, "")
    return format_html(
        '<a class="address" href="{}{}" rel="noreferrer" dir="ltr">{}</a>',
        scheme,
        cell.value,
        cell.text.removeprefix("https://"),
    )


def text(cell: Cell, brief: bool) -> SafeString:
    if brief:
        short = cell.text[:BRIEF_TEXT]
        return format_html('<span class="truncate" dir="auto">{}</span>', short)
    return format_html('<span class="prose" dir="auto">{}</span>', cell.text)


DRAWERS: dict[str, Callable[[Cell, bool], SafeString]] = {
    "select": tags,
    "multi_select": tags,
    "belongsTo": links,
    "hasMany": links,
    "smart_catalog": links,
    "file": file,
    "rating": stars,
    "checkbox": tick,
    "email": address,
    "phone": address,
    "url": address,
}


def draw(cell: Cell, *, brief: bool) -> SafeString:
    if cell.value is None:
        return SafeString()
    return DRAWERS.get(cell.field.kind.key, text)(cell, brief)
