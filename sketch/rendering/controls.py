"""A field of a table as the control that a visitor fills in."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from builder.records.schema import Field
from sketch.content import FormField

MAX_ANSWER = 500
MAX_LONG_ANSWER = 5_000

# Every type of field that a visitor can be asked for.
INPUTS = {
    "text": "text",
    "long_text": "textarea",
    "email": "email",
    "phone": "tel",
    "url": "url",
    "number": "number",
    "currency": "number",
    "percent": "number",
    "date": "date",
    "datetime": "datetime-local",
    "checkbox": "checkbox",
    "select": "select",
    "multi_select": "checkboxes",
    "rating": "radios",
}
RATINGS = ("1", "2", "3", "4", "5")
# What browsers may fill in, by a text field's label. "Pet's name" is not the visitor's.
AUTOCOMPLETE = {
    "given-name": r"(first|given) name|forename",
    "family-name": r"(last|family) name|surname",
    "name": r"((your|full|customer|client|contact|guest|visitor|patient|lead)('?s)? )?name",
    "organization": r"(company|organi[sz]ation|business)( name)?",
    "postal-code": r"post(al)? ?code|zip( code)?",
    "address-level2": r"city|town",
    "street-address": r"((street|home|postal|delivery) )?address",
}


@dataclass(frozen=True)
class Control:
    id: str
    words: dict[str, str]
    input: str
    required: bool
    options: Sequence[str]
    autocomplete: str
    limit: int
    typed: Sequence[str]
    error: str

    @property
    def value(self) -> str:
        return self.typed[-1] if self.typed else ""

    @property
    def is_wide(self) -> bool:
        return self.input in ("textarea", "checkbox", "checkboxes", "radios")


def control_of(
    asked: FormField, field: Field | None, words: dict[str, str], typed: Sequence[str], error: str
) -> Control:
    """With no field to go by, it is a line of text."""
    if field is None:
        return Control(asked.id, words, "text", asked.required, (), "", MAX_ANSWER, typed, error)
    return Control(
        asked.id,
        words,
        INPUTS[field.type],
        is_required(asked, field),
        RATINGS if field.type == "rating" else field.options,
        autocomplete_of(field),
        limit_of(field),
        typed,
        error,
    )


def is_required(asked: FormField, field: Field) -> bool:
    """To a table, a box that is not ticked has a value too."""
    return asked.required or (field.required and field.type != "checkbox")


def limit_of(field: Field) -> int:
    return MAX_LONG_ANSWER if field.type == "long_text" else MAX_ANSWER


def autocomplete_of(field: Field) -> str:
    if field.type in ("email", "phone", "url"):
        return INPUTS[field.type]
    label = field.label.casefold().replace("’", "'") if field.type == "text" else ""
    return next((name for name, shape in AUTOCOMPLETE.items() if re.fullmatch(shape, label)), "")
