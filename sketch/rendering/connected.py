"""Forms and lists as the templates draw them.

Without a `Live`, every one of their texts is drawn and nothing is looked up: that is how a
candidate version is checked.
"""

from collections.abc import Callable
from dataclasses import dataclass

from sketch.content import Form, Listing, Part
from sketch.rendering.controls import Control, control_of
from sketch.rendering.live import Attempt, Live, Rows

Words = Callable[[str, Part, str], dict[str, str]]  # `Drafter.words`.


@dataclass(frozen=True)
class DrawnForm:
    id: str
    words: dict[str, str]
    controls: list[Control]
    action: str
    nonce: str
    trouble: str
    is_sent: bool


@dataclass(frozen=True)
class DrawnColumn:
    label: str
    heading: str
    is_number: bool


@dataclass(frozen=True)
class DrawnList:
    columns: list[DrawnColumn]
    rows: list[list[tuple[DrawnColumn, str]]]
    note: str


def draw_form(section_id: str, form: Form, live: Live | None, words: Words) -> DrawnForm:
    known = live or Live()
    attempt = known.attempt
    if attempt is None or attempt.section_id != section_id:
        attempt = Attempt(section_id, {}, {}, "")
    controls = [
        control_of(
            asked,
            known.fields.get(asked.field),
            words(asked.id, asked, "field"),
            attempt.typed.get(asked.id, []),
            attempt.errors.get(asked.id, ""),
        )
        for asked in form.fields
        if live is None or asked.field in live.fields
    ]
    return DrawnForm(
        form.id,
        words(form.id, form, "form"),
        controls,
        known.actions.get(section_id, ""),
        known.nonce,
        attempt.trouble,
        known.sent == section_id,
    )


def draw_list(section_id: str, listing: Listing, live: Live | None, words: Words) -> DrawnList:
    known = live or Live()
    columns = {
        column.field: DrawnColumn(
            column.title,
            words(column.id, column, "column")["title"],
            column.field in known.fields and known.fields[column.field].kind.numeric,
        )
        for column in listing.columns
        if live is None or column.field in live.fields
    }
    found = known.rows.get(section_id, Rows([]))
    rows = [[(column, cells[id]) for id, column in columns.items()] for cells in found.cells]
    return DrawnList(list(columns.values()), rows, found.note)
