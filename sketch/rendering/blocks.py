"""Sections and items as the templates draw them."""

import base64
from collections.abc import Callable, Mapping
from dataclasses import dataclass

from django.utils.html import format_html

from sketch.content import FIELDS, PARAGRAPHS, Content, Item, Part, Section
from sketch.models import Picture
from sketch.rendering.connected import DrawnForm, DrawnList, draw_form, draw_list
from sketch.rendering.labels import label_of
from sketch.rendering.links import link_to
from sketch.rendering.live import Live

MENU_SIZE = 6
COVER_WIDTH = 800
LEAD_LENGTH = 260
EDITABLE = (
    '<span dir="auto" data-text="{}" role="textbox" aria-label="{}"'
    ' aria-multiline="{}" contenteditable="plaintext-only" class="{}">{}</span>'
)


def embedded(picture: Picture) -> str:
    return f"data:{picture.media_type};base64,{base64.b64encode(picture.data).decode()}"


@dataclass(frozen=True)
class Image:
    url: str
    width: int
    height: int
    description: str


@dataclass(frozen=True)
class Entry:
    id: str
    words: dict[str, str]
    channel: str
    link: str
    image: Image | None


@dataclass(frozen=True)
class Block:
    id: str
    kind: str
    name: str
    words: dict[str, str]
    entries: list[Entry]
    is_lead: bool  # Whether its text is short enough to be set large.
    form: DrawnForm | None = None
    listing: DrawnList | None = None
    note: str = ""

    @property
    def has_body(self) -> bool:
        return bool(self.entries or self.form or self.listing)

    @property
    def template(self) -> str:
        return f"sketch/page/sections/{self.kind}.html"

    @property
    def level(self) -> int:
        """Of its entries' headings, so that no level is skipped under a missing title."""
        return 3 if self.name else 2

    @property
    def columns(self) -> int:
        """As many as leave the last row fullest."""
        count = len(self.entries)
        if count <= 4:
            return 2 if count == 4 else count
        return 4 if count % 4 == 0 and count % 3 else 3


@dataclass(frozen=True)
class Drafter:
    pictures: Mapping[str, Picture]
    locate: Callable[[Picture], str]
    editable: bool
    live: Live | None = None

    def blocks(self, content: Content) -> list[Block]:
        drafted = [(section, self._block(section)) for section in content.sections]
        return [block for each, block in drafted if each.title or each.text or block.has_body]

    def words(self, part_id: str, part: Part, kind: str = "") -> dict[str, str]:
        """Each of the part's texts as HTML. An editable page has a place for empty ones too."""
        return {
            field: self._span(f"{part_id}.{field}", getattr(part, field), kind or part_id)
            for field in FIELDS[type(part)]
        }

    def _span(self, address: str, text: str, kind: str) -> str:
        field = address.partition(".")[2]
        if not self.editable:
            return format_html('<span dir="auto">{}</span>', text) if text else ""
        label = label_of(kind, field)
        if not text and not label:
            return ""
        multiline = "true" if field in PARAGRAPHS else "false"
        state = "" if text else "unwritten"
        return format_html(EDITABLE, address, label or "Text", multiline, state, text)

    def _block(self, section: Section) -> Block:
        entries = [
            self._entry(item, section.kind)
            for item in section.items
            if item.title or item.value or item.text or item.picture in self.pictures
        ]
        words = self.words(section.id, section, "section")
        is_lead = not (entries or section.is_connected) and len(section.text) <= LEAD_LENGTH
        form, listing, live = section.form, section.listing, self.live
        return Block(
            section.id,
            section.kind,
            section.title,
            words,
            entries,
            is_lead,
            form=draw_form(section.id, form, live, self.words) if form else None,
            listing=draw_list(section.id, listing, live, self.words) if listing else None,
            note=live.notes.get(section.id, "") if live else "",
        )

    def _entry(self, item: Item, kind: str) -> Entry:
        image = None
        if picture := self.pictures.get(item.picture or ""):
            image = Image(self.locate(picture), picture.width, picture.height, item.text)
        link = "" if self.editable else link_to(item.channel, item.value)
        return Entry(item.id, self.words(item.id, item, kind), item.channel or "other", link, image)


def menu_of(blocks: list[Block]) -> list[Block]:
    """The first few titled sections. The ways to get in touch always keep their place."""
    titled = [block for block in blocks if block.name]
    if len(titled) < 2:
        return []
    contact = [block for block in titled[MENU_SIZE:] if block.kind in ("form", "contact")][:2]
    return titled[: MENU_SIZE - len(contact)] + contact


def cover_of(blocks: list[Block]) -> Image | None:
    """The first picture that can bear cropping. An only picture is not shown twice."""
    images = [entry.image for block in blocks for entry in block.entries if entry.image]
    wide = (image for image in images if image.width >= max(COVER_WIDTH, image.height))
    return next(wide, None) if len(images) > 1 else None
