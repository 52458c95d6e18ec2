"""Reads what is said about a field: its type, its choices, its formula or the table it names."""

import re

from builder.workspaces.planning.language.names import tidy, words_of
from builder.workspaces.planning.language.nouns import sounds_like_field, type_of
from builder.workspaces.planning.language.vocabulary import Words
from builder.workspaces.planning.reading import pieces
from builder.workspaces.planning.wishes import WishedField

SIGN = re.compile(r"[*×÷+]|\s[-−/]\s|\w\(")

LONGEST_OPTION = 6  # Words. Anything longer is a remark.


def is_arithmetic(text: str, words: Words) -> bool:
    signs = [f"operators.{sign}" for sign in words.section("operators")]
    inner = [found for found in words.find_all(text, *signs) if 0 < found.start() < len(text) - 2]
    named = re.search(
        r"\b(days between|days since|days until|sum of|difference between)\b|% of", text
    )
    return bool(SIGN.search(text) or inner or named)


def hinted_type(text: str, words: Words) -> str | None:
    """The type that the whole of a remark names."""
    text = words.without_leading(re.sub(r"\s*\([\d, ]+\)", "", text), "article", "as")
    for candidate in (text, words.without_trailing(text, "field", "only")):
        for kind in words.section("hints"):
            if words.is_a(candidate, f"hints.{kind}"):
                return kind
    return None


def is_unit(text: str, kind: str, words: Words) -> bool:
    plain = words.is_a(text, "technical") or "num" in text.lower()
    return kind == "number" and not plain and words.english


def read_remark(remark: str, field: WishedField, words: Words) -> None:
    remark = remark.strip(" .")
    if remark.startswith("→"):
        remark = remark[1:].strip()
        if not hinted_type(remark, words) and len(_options(remark, words)) < 2:
            field.target = remark.partition(".")[0]
            return
    if kind := hinted_type(remark, words):
        field.type = kind
        field.unit = remark if is_unit(remark, kind, words) else field.unit
    elif _read_formula(remark, field, words) or _read_target(remark, field, words):
        pass
    elif found := words.starts(remark, "example"):
        if type_of(field.label, words) == "select":
            field.options = _options(remark[found.end() :], words)
        elif re.search(r"\b0\d", remark):
            field.type = "text"
    else:
        _read_details(remark, field, words)


def _read_formula(remark: str, field: WishedField, words: Words) -> bool:
    said_so = words.starts(remark, "calculated") and not words.find(remark, "hints.serial_number")
    formula = words.without_leading(remark.lstrip("=: "), "calculated", "equals").lstrip("=:,-–— ")
    formula = words.without_leading(formula, "between", "by") if said_so else formula
    choices = pieces.masked(formula).count(",") or re.fullmatch(r"[^*×+]*\s/\s[^*×+]*", formula)
    if choices and (type_of(field.label, words) in ("select", "text") or formula.count("/") > 1):
        return False
    if said_so or (is_arithmetic(formula, words) and "," not in pieces.masked(formula)):
        field.formula = formula or remark
    return bool(field.formula)


def _read_target(remark: str, field: WishedField, words: Words) -> bool:
    found = words.starts(words.without_leading(remark, "article"), "belongs", "both_ways")
    if not found or field.options:
        return False
    rest = words.without_leading(remark, "article")[found.end() :].strip(" :→,")
    if not rest and type_of(field.label, words) == "url":
        return False
    field.many = field.many or bool(words.find(remark, "many", "both_ways"))
    target = words.trimmed(pieces.bare(rest.partition(",")[0]), "to", "article", "many", "table")
    field.target = target.partition(".")[0] or field.label
    return True


def _read_details(remark: str, field: WishedField, words: Words) -> None:
    """A remark of several parts: "select: A, B", "number, required", "A / B / C"."""
    before, inside, _ = pieces.bracketed(remark)
    head, rest = pieces.labelled(remark) or (before, inside[0] if inside else "")
    if rest and words.find(head, "many"):
        head = "multi select"
    if rest and (hinted_type(head, words) or words.is_a(head, "choice")):
        field.type = hinted_type(head, words) or field.type
        read_remark(rest, field, words)
        return
    field.required = field.required or bool(words.find(remark, "required"))
    parts = [p for p in pieces.split(remark, "[,;]") if not words.is_a(p, "required", "remark")]
    parts = [words.trimmed(part, "required", "remark") for part in parts]
    kinds = [hinted_type(part, words) for part in parts]
    is_choice = type_of(field.label, words) == "select" or (len(parts) > 1 and all(kinds))
    if kinds and kinds[0] and (not is_choice or "select" in kinds[0] or len(parts) == 1):
        field.type = kinds[0]
        if "select" not in kinds[0]:
            return
        parts = parts[1:]
    elif kinds and kinds[-1] == "multi_select":
        field.type, parts = "multi_select", parts[:-1]
    listed = ", ".join(parts)
    if found := words.starts(listed, "hints.multi_select"):
        field.type, listed = "multi_select", listed[found.end() :].lstrip(" :").removeprefix("of ")
    options = _options(words.without_leading(listed, "choice"), words)
    parts_of_it = type_of(field.label, words) == "text" and all(
        sounds_like_field(option, words) for option in options
    )
    if len(options) > 1 and not parts_of_it:
        field.options = options
    elif re.search(r"\b0\d|leading zero", remark):
        field.type = "text"
    elif not field.type:
        field.type = next(
            (k for k in words.section("hints") if words.find(remark, f"hints.{k}")), None
        )


def _options(text: str, words: Words) -> list[str]:
    listed = pieces.split(text.strip("[]{} :"), r"[,;|]| → |\s>\s")
    listed = listed if len(listed) > 1 else pieces.split(text.strip("[]{} :"), "/")
    if listed:
        last = words.without_leading(listed.pop(), "and", "or") if len(listed) > 1 else listed.pop()
        ends = words.split(last, "or") if len(last) > 1 else [last]
        listed += ends if len(ends) > 1 or not listed else pieces.items(last, words)
    names = [tidy(words.without_leading(option, "then") or option) for option in listed]
    names = [name for name in names if name and not words.is_a(name, "trailing")]
    if any(len(words_of(name)) > LONGEST_OPTION for name in names):
        return []
    return list({name.casefold(): name for name in names}.values())
