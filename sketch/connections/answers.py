"""Reading what a visitor typed into a form, with a message for them beside each mistake."""

from collections.abc import Mapping, Sequence
from typing import Any

from builder.records.region import Region
from builder.records.schema import Field
from sketch.content import FormField
from sketch.rendering.controls import is_required, limit_of
from studio.errors import Invalid
from studio.text import clean_text

Typed = Mapping[str, list[str]]  # By the id of the form's field.

MISSING = {
    "checkbox": "Tick this box to go on.",
    "select": "Choose one.",
    "rating": "Choose one.",
    "multi_select": "Choose at least one.",
}
MISTAKES = {
    "email": "Enter an email address, such as name@example.com.",
    "phone": "Enter a phone number in digits, such as +1 202 555 0143.",
    "select": "That choice is no longer offered. Choose another.",
    "multi_select": "One of those choices is no longer offered. Choose again.",
}


class Mistakes(Invalid):
    """`details` has a message for each bad answer, by the id of the form's field."""

    code = "invalid_answers"

    def __init__(self, errors: Mapping[str, str], message: str = "") -> None:
        which = "the marked answer" if len(errors) == 1 else f"the {len(errors)} marked answers"
        super().__init__(message or f"Nothing has been sent yet. Check {which}.", details=errors)


def read_answers(
    asked: Sequence[tuple[FormField, Field]], typed: Typed, region: Region
) -> dict[Field, Any]:
    """Those that were given, as the API writes them."""
    answers, errors = {}, {}
    for question, field in asked:
        try:
            value = _read(field, typed.get(question.id, []), region)
            if value != field.kind.empty:
                answers[field] = field.to_json(value)
            elif is_required(question, field):
                raise Invalid(MISSING.get(field.type, "Fill this in."))
        except Invalid as refusal:
            errors[question.id] = refusal.message
    if errors:
        raise Mistakes(errors)
    if not answers:
        raise Mistakes({}, "Nothing has been sent, as the form is empty.")
    return answers


def _read(field: Field, typed: list[str], region: Region) -> Any:
    limit = limit_of(field)
    texts = [clean_text(each, what="This answer", limit=limit, required=False) for each in typed]
    if field.type != "long_text":
        texts = [" ".join(text.splitlines()) for text in texts]
    try:
        return field.parse(texts if field.type == "multi_select" else "".join(texts[-1:]), region)
    except Invalid as refusal:
        raise Invalid(MISTAKES.get(field.type, refusal.message)) from None
