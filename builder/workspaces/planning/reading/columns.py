"""Reads one item of a list of fields: its name, and whatever the author said about it."""

import re

from builder.workspaces.planning.language.names import spaced, tidy
from builder.workspaces.planning.language.nouns import type_of
from builder.workspaces.planning.language.vocabulary import Words
from builder.workspaces.planning.reading import pieces
from builder.workspaces.planning.reading.clauses import name_from_clause
from builder.workspaces.planning.reading.remarks import (
    hinted_type,
    is_arithmetic,
    is_unit,
    read_remark,
)
from builder.workspaces.planning.wishes import WishedField

SLASHED = re.compile(r"^(.*?\S)\s+([^\s/|]+(?:[/|][^/|]+)+)$")


def read_column(text: str, words: Words) -> WishedField:
    field = WishedField(label="", said=text, required=text.rstrip().endswith("*"))
    name, remarks = _name_and_remarks(text.strip(" .*"), field, words)
    _read_name(name, field, words)
    for remark in remarks:
        read_remark(remark, field, words)
    return field


def _name_and_remarks(text: str, field: WishedField, words: Words) -> tuple[str, list[str]]:
    shown = pieces.masked(text)
    for found in [*re.finditer("=", shown), *words.find_all(shown, "equals")]:
        rest = text[found.end() :]
        name = words.without_trailing(pieces.bare(text[: found.start()]), "filler", "calculated")
        name = words.without_leading(words.without_leading(name, "article"), "calculated")
        if (
            name
            and (found[0] == "=" or is_arithmetic(pieces.masked(rest), words))
            and ":" not in shown[: found.start()]
        ):
            return name, [rest]
    if parts := pieces.labelled(text):
        name, inside, _ = pieces.bracketed(parts[0])
        arrow = "→ " if " → " in shown else ""
        return name, [*inside, arrow + parts[1]]
    name, inside, after = pieces.bracketed(text)
    if (example := words.find(name, "example")) and example.start() and not inside:
        return name[: example.start()], [name[example.start() :]]
    slashed = None if inside or words.find(name, "technical") else SLASHED.match(name)
    if slashed and (type_of(slashed[1], words) == "select" or slashed[2].count("/") > 1):
        return slashed[1], [slashed[2]]
    return name, [*inside, *filter(None, [after])]


def _read_name(name: str, field: WishedField, words: Words) -> None:
    if " " not in name.strip() and not words.classify_exactly(name, "types"):
        name = spaced(name)  # "dueDate", but not "LinkedIn" or "GitHub page".
    name = words.without_trailing(words.without_leading(name, "leading"), "trailing") or name
    if (owned := re.match(r"(?:has|have) an? (.+)", name)) and type_of(owned[1], words):
        name = owned[1]
    if name.endswith("?") or name != words.without_trailing(name, "or_not"):
        field.type, name = "checkbox", words.without_trailing(name, "or_not") or name
    name = _without_leading_type(_without_type(name.rstrip("? "), field, words), field, words)
    plain = words.without_leading(name, "article", "each", "becomes", "relative")
    if found := words.starts(plain, "belongs"):
        rest = plain[found.end() :]
        if len(found[0].split()) > 1 and rest.strip():
            name = field.target = words.without_leading(rest, "article", "one")
    if (found := words.starts(name, "many")) or (
        found := words.starts(name := words.without_leading(name, "article") or name, "many")
    ):
        name, field.many = name[found.end() :], True
    if words.starts(name, "whether") or (words.english and not words.is_a(name, "user")):
        name = name_from_clause(name, field, words)
    field.label = tidy(name)


def _without_type(name: str, field: WishedField, words: Words) -> str:
    """Take a type or a unit off the end: "paid yes/no", "price as money", "weight in kg"."""
    if scale := re.search(r"\s(out of \d\d+)$", name):
        field.type, field.unit = "number", scale[1]
        return name[: scale.start()]
    for found in words.find_all(name, "as"):
        rest = name[found.end() :].strip()
        measured = (
            found[0] == "in"
            and 0 < len(rest) <= 4
            and (type_of(name[: found.start()], words) == "number" or len(rest) <= 2)
        )
        if found.start() and (kind := hinted_type(rest, words) or ("number" if measured else None)):
            field.type, field.unit = kind, rest if is_unit(rest, kind, words) else ""
            return words.without_trailing(name[: found.start()], "pronoun")
    if twice := re.fullmatch(r"(\w+_\w+|.*(date|email|phone)) (date|\2)", name, re.IGNORECASE):
        field.type = hinted_type(twice[3], words)  # As in "due_on date" or "email email".
        return twice[1]
    for found in words.find_all(name, "technical", "hints.checkbox"):
        if found.start() and found.end() == len(name) and name[: found.start()].strip():
            field.type = hinted_type(found[0].removeprefix("from "), words)
            return name[: found.start()].strip()
    return name


def _without_leading_type(name: str, field: WishedField, words: Words) -> str:
    """ "An auto-numbered reference", "a checkbox for paid", "a required email"."""
    plain = words.without_leading(name, "article")
    found = words.starts(plain, "qualifier", "required", "remark")
    rest = (
        words.without_leading(plain[found.end() :], "field", "about", "called_just")
        if found
        else ""
    )
    if not found or not rest or words.is_a(rest, "technical"):
        return name
    field.type = hinted_type(found[0], words) or field.type
    field.required = field.required or words.is_a(found[0], "required")
    return rest
