"""A page's words. Every section has one shape, and its kind says how the parts are used.

| Kind     | An item's title | Its value        | Its text      |
|----------|-----------------|------------------|---------------|
| text     | (no items)      |                  |               |
| cards    | heading         |                  | a line or two |
| prices   | what is sold    | the price        | a description |
| hours    | the days        | times, or Closed |               |
| faq      | the question    |                  | the answer    |
| pictures | the caption     |                  | what it shows |
| contact  | a label         | the detail       |               |

A `form` or a `list` section has no items. It names a table and its fields by id, so that renaming
them changes nothing here.

Any text may be empty, and is then left off the page. The exceptions are in `NEVER_EMPTY`.
"""

import secrets
from collections.abc import Iterator
from typing import Annotated, Literal, Self
from uuid import UUID

from pydantic import BaseModel, ConfigDict, Field, ValidationError, model_validator

from studio.errors import Invalid, NotFound
from studio.text import clean_text

MAX_SECTIONS = 20
MAX_ITEMS = 60
MAX_LINE = 200
MAX_PARAGRAPH = 4_000
MAX_CHARACTERS = 60_000
MAX_FORM_FIELDS = 20
MAX_COLUMNS = 6

SectionKind = Literal[
    "text", "cards", "prices", "hours", "faq", "pictures", "contact", "form", "list"
]
Channel = Literal["phone", "email", "address", "website", "social"]
Id = Annotated[str, Field(pattern=r"^[a-z][a-z0-9]{0,15}$")]
Line = Annotated[str, Field(max_length=MAX_LINE)]
Paragraph = Annotated[str, Field(max_length=MAX_PARAGRAPH)]  # May hold line breaks.

PARAGRAPHS = ("tagline", "text", "thanks")


def new_id() -> str:
    return "p" + secrets.token_hex(4)


def _is_absent(value: object) -> bool:
    """Left out when saved, so that a page without connections is stored as it always was."""
    return value is None


class Part(BaseModel):
    model_config = ConfigDict(extra="forbid")


class Hero(Part):
    name: Line = ""  # The business's name, once the author has given one.
    headline: Line = ""
    tagline: Paragraph = ""
    audience: Line = ""  # Such as "For families with young children".
    button: Line = ""  # Leads to the form or the contact section, or else to the first one.


class Item(Part):
    id: Id = Field(default_factory=new_id)
    title: Line = ""
    value: Line = ""
    text: Paragraph = ""
    channel: Channel | None = None  # In a contact section.
    picture: Annotated[str, Field(pattern=r"^[0-9a-f]{64}$")] | None = None  # A picture's digest.


class FormField(Part):
    id: Id = Field(default_factory=new_id)
    field: int
    title: Line  # Its label.
    text: Paragraph = ""  # A hint.
    required: bool = False  # It is also required whenever its table says so.


class Fixed(Part):
    """A value that every record from a form gets."""

    field: int
    value: Line
    options: list[str] = []  # No longer read, but earlier pages hold it.


class Form(Part):
    id: Id = Field(default_factory=new_id)
    workspace: UUID
    table: int
    link: int | None = None  # To a contact, whose fields may be asked for too.
    fields: list[FormField] = Field(min_length=1, max_length=MAX_FORM_FIELDS)
    fixed: list[Fixed] = []
    button: Line
    thanks: Paragraph


class ListColumn(Part):
    id: Id = Field(default_factory=new_id)
    field: int
    title: Line


class Listing(Part):
    workspace: UUID
    table: int
    view: int
    columns: list[ListColumn] = Field(min_length=1, max_length=MAX_COLUMNS)


class ChatButton(Part):
    """The button, in a corner of the page, that opens a published agent."""

    agent: UUID
    button: Line


class Section(Part):
    id: Id = Field(default_factory=new_id)
    kind: SectionKind
    title: Line = ""
    text: Paragraph = ""
    items: list[Item] = Field(default=[], max_length=MAX_ITEMS)
    form: Form | None = Field(default=None, exclude_if=_is_absent)
    listing: Listing | None = Field(default=None, exclude_if=_is_absent)

    @model_validator(mode="after")
    def _has_what_its_kind_needs(self) -> Self:
        if (self.kind == "form", self.kind == "list") != (bool(self.form), bool(self.listing)):
            raise ValueError("A form or a list needs a table, and no other section has one")
        if self.items and self.is_connected:
            raise ValueError("A form or a list takes its entries from its table")
        return self

    @property
    def is_connected(self) -> bool:
        return bool(self.form or self.listing)


FIELDS: dict[type[Part], tuple[str, ...]] = {
    Hero: ("name", "headline", "tagline", "audience", "button"),
    Section: ("title", "text"),
    Item: ("title", "value", "text"),
    Form: ("button", "thanks"),
    FormField: ("title", "text"),
    ListColumn: ("title",),
    ChatButton: ("button",),
}
NEVER_EMPTY: dict[tuple[type[Part], str], str] = {
    (Form, "button"): "The button’s text",
    (Form, "thanks"): "The thank-you",
    (FormField, "title"): "A field’s label",
    (ListColumn, "title"): "A column’s heading",
    (ChatButton, "button"): "The button’s text",
}


class Content(Part):
    """One text's address is its part's id and its field: `hero.headline`, `p01ab23cd.title`."""

    language: str = Field(default="en", pattern=r"^[a-z]{2,3}(-[A-Za-z0-9]{2,8})?$")
    hero: Hero = Field(default_factory=Hero)
    sections: list[Section] = Field(default=[], max_length=MAX_SECTIONS)
    assistant: ChatButton | None = Field(default=None, exclude_if=_is_absent)
    edited: list[str] = []  # The addresses of texts that were edited by hand.

    @model_validator(mode="after")
    def _holds_together(self) -> Self:
        ids = [part_id for part_id, _ in self.parts()]
        if len(set(ids)) != len(ids):
            raise ValueError("Each section and item needs an id of its own")
        texts = self.texts()
        if sum(map(len, texts.values())) > MAX_CHARACTERS:
            raise ValueError(f"A page holds up to {MAX_CHARACTERS:,} characters")
        self.edited = sorted(set(self.edited) & texts.keys())
        return self

    @property
    def is_blank(self) -> bool:
        return not self.sections and not any(self.texts().values())

    @property
    def pictures(self) -> list[str]:
        return [item.picture for each in self.sections for item in each.items if item.picture]

    @property
    def is_connected(self) -> bool:
        return bool(self.assistant) or any(section.is_connected for section in self.sections)

    def parts(self) -> Iterator[tuple[str, Part]]:
        yield "hero", self.hero
        for section in self.sections:
            yield section.id, section
            yield from ((item.id, item) for item in section.items)
            if form := section.form:
                yield from ((asked.id, asked) for asked in form.fields)
                yield form.id, form
            if listing := section.listing:
                yield from ((column.id, column) for column in listing.columns)
        if self.assistant:
            yield "assistant", self.assistant

    def texts(self) -> dict[str, str]:
        """Every text by its address, from the top of the page down."""
        return {
            f"{part_id}.{field}": getattr(part, field)
            for part_id, part in self.parts()
            for field in FIELDS[type(part)]
        }

    def first(self, kind: SectionKind) -> Section | None:
        return next((section for section in self.sections if section.kind == kind), None)

    def write(self, address: str, text: str, *, by_hand: bool = False) -> None:
        """Change one text in place."""
        part_id, _, field = address.partition(".")
        part = dict(self.parts()).get(part_id)
        if part is None or field not in FIELDS[type(part)]:
            raise NotFound("That text is no longer on the page.")
        if field not in PARAGRAPHS:
            text = " ".join(text.split())
        needed = NEVER_EMPTY.get((type(part), field))
        what, limit = needed or "The text", limit_of(address)
        setattr(part, field, clean_text(text, what=what, limit=limit, required=bool(needed)))
        if by_hand:
            self.edited = sorted({*self.edited, address})

    def checked(self) -> "Content":
        """A validated copy, for content that was changed in place."""
        return parse_content(self.model_dump())


def limit_of(address: str) -> int:
    return MAX_PARAGRAPH if address.partition(".")[2] in PARAGRAPHS else MAX_LINE


def parse_content(data: object) -> Content:
    """Content from outside, or a refusal that names the limit that it breaks."""
    try:
        return Content.model_validate(data)
    except ValidationError as error:
        problem = error.errors()[0]
        where = problem["loc"][-1] if problem["loc"] else "content"
        reason = {
            ("too_long", "sections"): f"A page holds up to {MAX_SECTIONS} sections",
            ("too_long", "items"): f"A section holds up to {MAX_ITEMS} entries",
            ("too_long", "fields"): f"A form asks for up to {MAX_FORM_FIELDS} fields",
            ("too_long", "columns"): f"A list shows up to {MAX_COLUMNS} columns",
        }.get((problem["type"], str(where)), f"The page's {where} is not valid: {problem['msg']}")
        raise Invalid(f"{reason.replace('Value error, ', '')}.") from None
