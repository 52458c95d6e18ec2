"""The form that creates or edits a record.

It only carries text between the page and the write path, which does all the validation. Each
input holds a fingerprint of what it first showed, so that saving sends only what the person
changed, and leaves alone what a colleague or a rule has changed since. If both changed one
field, the form comes back with both values.
"""

import hashlib
import json
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from django.core.files.uploadedfile import UploadedFile
from django.http import QueryDict
from django.utils.datastructures import MultiValueDict

from builder.records import reading
from builder.records.region import Region
from builder.records.schema import Field, Table, Values
from builder.records.storage import Record
from studio.accounts.models import Member
from studio.errors import Invalid, NotFound, TooLarge
from studio.references import uploads

# The template under records/inputs/ for each type that is not one line of text.
WIDGETS = {
    "long_text": "long_text",
    "number": "number",
    "currency": "number",
    "percent": "number",
    "date": "date",
    "datetime": "date",
    "checkbox": "checkbox",
    "select": "select",
    "multi_select": "multi_select",
    "rating": "rating",
    "file": "file",
    "serial_number": "read_only",
    "calculation": "read_only",
    "smart_catalog": "picker",
    "belongsTo": "picker",
    "hasMany": "picker",
}

UNSEEN = {"unseen": True}  # No field takes this.


def in_page_order(table: Table) -> list[Field]:
    """The title, then whom or what the record belongs to, then the rest as they were planned."""
    return sorted(table.fields, key=lambda f: (f is not table.title, f.type != "belongsTo"))


def tidy(texts: Iterable[str]) -> list[str]:
    """Without the differences that a browser makes on its own."""
    return [
        text.replace("\r\n", "\n").replace("\r", "\n").strip() for text in texts if text.strip()
    ]


def fingerprint(texts: list[str]) -> str:
    return hashlib.sha256(json.dumps(sorted(texts)).encode()).hexdigest()[:16]


def texts_of(field: Field, value: Any, region: Region) -> list[str]:
    if field.read_only:
        return tidy([field.display(value, region)])
    if field.type == "checkbox":
        return ["on"] if value else []
    shown = field.to_input(value, region)
    return tidy(map(str, shown if isinstance(shown, list) else [shown]))


@dataclass
class Input:
    field: Field
    actor: Member
    texts: list[str]
    first_shown: str
    current: str  # The fingerprint of what is stored now.
    error: str = ""

    @property
    def name(self) -> str:
        return f"values.{self.field.slug}"

    @property
    def id(self) -> str:
        return f"field-{self.field.id}"

    @property
    def text(self) -> str:
        return self.texts[0] if self.texts else ""

    @property
    def value(self) -> str | list[str]:
        return self.texts if self.field.type in ("multi_select", "hasMany") else self.text

    @property
    def widget(self) -> str:
        # A one-line input would drop line breaks that came through the API.
        return WIDGETS.get(self.field.type, "long_text" if "\n" in self.text else "text")

    @property
    def is_group(self) -> bool:
        return self.widget in ("multi_select", "rating")

    def linked(self) -> list[tuple[int, str]]:
        """The ids and titles of the chosen records that still exist."""
        ids = [int(text) for text in self.texts if text.isdecimal() and len(text) < 19]
        return list(reading.titles(self.field.linked, ids).items())

    def upload(self) -> object:
        try:
            return uploads.access_upload(self.actor, self.field.parse(self.text, Region()))
        except (Invalid, NotFound):
            return None


class RecordForm:
    largest_file = uploads.MAX_BYTES

    def __init__(self, table: Table, values: Values, *, actor: Member) -> None:
        self.actor = actor
        self.inputs: list[Input] = []
        region = Region.of(actor.organisation)
        for field in in_page_order(table):
            texts = texts_of(field, values[field.slug], region)
            self.inputs.append(Input(field, actor, texts, fingerprint(texts), fingerprint(texts)))

    @property
    def main(self) -> list[Input]:
        return [item for item in self.inputs if not item.field.messaging]

    @property
    def messaging(self) -> list[Input]:
        return [item for item in self.inputs if item.field.messaging]

    @property
    def writable(self) -> list[Input]:
        return [item for item in self.inputs if not item.field.read_only]

    @property
    def wrong(self) -> list[Input]:
        return [item for item in self.inputs if item.error]

    @property
    def messaging_is_wrong(self) -> bool:
        return any(item.error for item in self.messaging)

    def fill(self, data: QueryDict) -> None:
        for item in self.writable:
            # A browser sends nothing for an unticked box; its fingerprint shows that it was there.
            first_shown = data.get(f"shown.{item.field.slug}")
            if first_shown or item.name in data:
                item.texts = tidy(data.getlist(item.name))
                item.first_shown = first_shown or item.first_shown

    def start_afresh(self) -> None:
        """Count all that is filled in as a change, as a new record needs."""
        for item in self.writable:
            item.first_shown = fingerprint([])

    def store_files(self, files: MultiValueDict[str, UploadedFile]) -> None:
        """Files are stored at once, so that a mistake elsewhere does not lose them."""
        for item in self.writable:
            if item.field.type == "file" and (file := files.get(f"file.{item.field.slug}")):
                try:
                    item.texts = [str(uploads.save_upload(file, actor=self.actor).pk)]
                except (Invalid, TooLarge) as refusal:
                    item.error = refusal.message

    def changes(self) -> Values:
        changed = [item for item in self.writable if fingerprint(item.texts) != item.first_shown]
        return {item.field.slug: item.value for item in changed}

    def expected(self, record: Record) -> Values:
        """What the person saw of each field. Where that is out of date, it matches no value."""
        return {
            item.field.slug: item.field.to_json(record.values[item.field.slug])
            if item.first_shown == item.current
            else UNSEEN
            for item in self.writable
        }

    def show_conflicts(self, details: dict[str, Any]) -> None:
        """Once the other value has been shown, saving again replaces it."""
        for item in self.writable:
            if clash := details.get(item.field.slug):
                theirs = f"“{clash['theirs_text']}”" if clash["theirs_text"] else "empty"
                item.first_shown = item.current
                item.error = (
                    f"{clash['by']} changed this to {theirs} while you were editing. "
                    "Save again to replace it with yours."
                )

    def add_errors(self, messages: dict[str, str]) -> None:
        for item in self.inputs:
            item.error = item.error or messages.get(item.field.slug, "")
