"""Works out a field's type from what the author said, its name and any pasted values."""

import re

from builder.workspaces.planning.language.names import is_plural, words_of
from builder.workspaces.planning.language.nouns import type_of
from builder.workspaces.planning.language.vocabulary import Words
from builder.workspaces.planning.wishes import WishedField

NUMBER = r"-?\d[\d,. ]*"
MONTH = r"[^\W\d]{3,9}"
DAY = rf"(\d{{1,4}}[/.-]\d\d?[/.-]\d{{2,4}}|\d\d? {MONTH} \d{{4}}|{MONTH} \d\d?,? \d{{4}})"
SHAPES = {
    "email": r"\S+@\S+\.\S+",
    "url": r"(https?://|www\.)\S+",
    "datetime": rf"{DAY}[ T]\d\d?:\d\d.*",
    "date": DAY,
    "percent": rf"{NUMBER}%",
    "currency": rf"(R?[$£€¥₹]\s?{NUMBER}|{NUMBER}[$£€])",
    "phone": r"\+\d[\d ()-]{6,}",
    "number": NUMBER,
}
NUMERIC = ("number", "currency", "percent", "rating")


def settled_type(field: WishedField, words: Words) -> str | None:
    """None where only a model can tell."""
    if field.formula:
        return "calculation"
    named = type_of(field.label, words)
    if field.options:
        if len(field.options) == 2 and _is_yes_or_no(field.options, words):
            return "checkbox"
        several = field.type == "multi_select" or named == "multi_select" or field.many
        several = several or (
            words.english and not field.type and named != "select" and is_plural(field.label)
        )
        return "multi_select" if several else "select"
    if (
        field.type == "number"
        and re.search("decimal|numeric|float", field.said)
        and named in NUMERIC
    ):
        return named
    if field.type == "text" and named in ("email", "phone", "url", "long_text"):
        return named
    return (
        field.type or _from_values(field, named, words) or _from_grammar(field.label, named, words)
    )


def _is_yes_or_no(values: list[str], words: Words) -> bool:
    return all(words.is_a(value, "yes", "nay") for value in values)


def _from_values(field: WishedField, named: str | None, words: Words) -> str | None:
    values = [value for value in field.values if value]
    if not values or named in ("phone", "file"):
        return None
    if _is_yes_or_no(values, words):
        return "checkbox"
    if any(re.fullmatch(r"0\d+", value) for value in values):
        return "text"
    for kind, shape in SHAPES.items():
        if all(re.fullmatch(shape, value) for value in values):
            return named if kind == "number" and named in (*NUMERIC, "text", "checkbox") else kind
    if named in ("select", "multi_select", "long_text"):
        return named
    return "select" if len(values) >= 5 and len(set(values)) * 2 <= len(values) else "text"


def _from_grammar(label: str, named: str | None, words: Words) -> str | None:
    *before, last = words_of(label) or [""]
    if not words.english:
        return named
    if before and last in ("on", "at", "until", "since") and not before[-1].endswith("ing"):
        return "datetime" if last == "at" else "date"
    if before and last == "from" and named in ("checkbox", "date"):
        return "date"
    if before and last == "by" and named != "date":
        return "text"
    if named is None and last.endswith("ed") and not last.endswith(("eed", "used")):
        return "checkbox"
    return named
