"""Puts what a shape refuses beside the input that it is about, in plain words."""

from typing import Any, TypeVar

from django.utils.text import capfirst
from pydantic import BaseModel, ValidationError

from builder.agents.editor.forms.controls import Bound, Text, below
from studio.errors import Invalid

Model = TypeVar("Model", bound=BaseModel)

WORDING = {
    "string_too_long": "Keep this to {max_length:,} characters.",
    "too_long": "There can be at most {max_length:,}.",
    "too_short": "Add at least one.",
    "string_pattern_mismatch": "A name starts with a letter. Use only a to z and digits.",
    "decimal_parsing": "Write a number, such as 49.50.",
    "finite_number": "Write a number, such as 49.50.",
    "dict_type": "Each name can be used only once.",
    "literal_error": "Choose one of these.",
    "union_tag_invalid": "Choose one of these.",
    "int_parsing": "Write a whole number.",
    "greater_than_equal": "The least is {ge}.",
    "less_than_equal": "The most is {le}.",
    "uuid_type": "Choose a table.",
    "uuid_parsing": "Choose a table.",
    "int_type": "Choose one of these.",
}


def validated(shape: type[Model], values: dict[str, Any], form: Bound) -> Model:
    """The values as a shape. If they are refused, the form is marked first."""
    # A group with no name shares the path of the one around it, which is met first.
    inputs = {bound.path: bound for bound in reversed(list(form.walk()))}
    for bound in inputs.values():
        if isinstance(bound.control, Text) and bound.control.required and bound.value == "":
            bound.error = "Fill this in."
    try:
        result = shape.model_validate(values)
    except ValidationError as refused:
        for error in refused.errors():
            bound = _nearest(inputs, error["loc"]) or form
            wording = WORDING.get(error["type"], "").format(**error.get("ctx", {}))
            bound.error = bound.error or wording or _as_sentence(error["msg"])
    if any(bound.error for bound in form.walk()):
        raise Invalid("Nothing was saved. Correct what is marked below.")
    return result


def _as_sentence(message: str) -> str:
    return f"{capfirst(message.removeprefix('Value error, '))}."


def _nearest(inputs: dict[str, Bound], location: tuple[int | str, ...]) -> Bound | None:
    path = ""
    for step in location:
        if below(path, step) in inputs:
            path = below(path, step)
    return inputs[path] if path else None
