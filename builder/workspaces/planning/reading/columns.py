"""Reads one item of a list of fields: its name, and whatever the author said about it."""

import re

from builder.workspaces.planning.language.names import is_plural, singular, spaced, tidy, words_of
from builder.workspaces.planning.language.nouns import sounds_like_field, type_of
from builder.workspaces.planning.language.vocabulary import Words
from builder.workspaces.planning.reading import pieces
from builder.workspaces.planning.wishes import WishedField

SIGN = re.compile(r"[*×÷+]|\s[-−/]\s|\w\(")
SLASHED = re.compile(r"^(.*?\S)\s+([^\s/|]+(?:[/|][^/|]+)+)$")
PARTICIPLE = re.compile(r"\w+ed|paid|due|sold|bought|sent|made|done|born|taken|spent|given", re.I)
LONGEST_OPTION = 6  # Words. Anything longer is a remark.


def read_column(text: str, words: Words) -> WishedField:
    field = WishedField(label="", said=text, required=text.rstrip().endswith("*"))
    name, remarks = _name_and_remarks(text.strip(" .*"), field, words)
    _read_name(name, field, words)
    for remark in remarks:
        _read_remark(remark, field, words)
    return field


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
    if not inside and not words.find(name, "technical") and (slashed := SLASHED.match(name)):
        if type_of(slashed[1], words) == "select" or slashed[2].count("/") > 1:
            return slashed[1], [slashed[2]]
    return name, [*inside, *filter(None, [after])]


def _read_name(name: str, field: WishedField, words: Words) -> None:
    name = (
        words.without_trailing(words.without_leading(spaced(name), "leading"), "trailing") or name
    )
    if name.endswith("?"):
        field.type = "checkbox"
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
        name = _from_clause(name, field, words)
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
            and len(rest) <= 4 and (type_of(name[: found.start()], words) == "number" or len(rest) <= 2)
        )
        if found.start() and (kind := hinted_type(rest, words) or ("number" if measured else None)):
            field.type, field.unit = kind, rest if _is_unit(rest, kind, words) else ""
            return words.without_trailing(name[: found.start()], "pronoun")
    if words.english and (found := re.search(r"\s(date|email|phone|number)$", name, re.I)):
        if re.search(rf"(_\w+|{found[1]}) {found[1]}$", name, re.I):  # "due_on date"
            field.type = hinted_type(found[1], words)
            return name[: found.start()]
    for found in words.find_all(name, "technical"):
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


def _is_unit(text: str, kind: str, words: Words) -> bool:
    plain = words.is_a(text, "technical") or "num" in text.lower()
    return kind == "number" and not plain and words.english


def _from_clause(name: str, field: WishedField, words: Words) -> str:
    """A name for "whether they have paid", "how many guests" or "the date they joined"."""
    asked = words.starts(name, "whether", "question")
    if not asked:
        head, *rest = words.split(name, "pronoun")
        kept = [word for word in " ".join(rest).split() if PARTICIPLE.fullmatch(word)]
        return " ".join([head, *kept[:1]]) if head and rest and not name.isupper() else name
    rest_of_it = name[asked.end() :].strip()
    parts = [part for part in words.split(rest_of_it, "filler", "article", "owns", "holds") if part]
    core = words.without_trailing(parts[-1], "preposition") if parts else ""
    if words.starts(name, "whether"):
        field.type = "checkbox"
        return " ".join(parts) or name
    first = parts[0].split() if parts else [""]
    match asked[0], first[0].lower():
        case "when", _:
            field.type = field.type or "date"
            return f"{core.removesuffix('s')} date" if not core.endswith("ed") else core
        case "how", "many":
            field.type = "number"
            return " ".join(first[1:]) or "Quantity"
        case "how", "much":
            field.type = "currency"
            if core.lower().startswith("cost"):
                return "Cost"
            return f"Amount {core}" if PARTICIPLE.fullmatch(core) else "Amount"
        case "how", "long":
            return "Duration"
        case "how", "old":
            return "Age"
        case "who", _ if not parts or core.lower() == "called":
            return "Name"
        case "what", _ if not parts or PARTICIPLE.fullmatch(core):
            paid = type_of(core, words) == "currency" or core.lower() == "paid"
            field.type = "currency" if paid else field.type
            return f"Amount {core}" if paid else "Description"
        case "where", _:
            return "Address" if core.startswith("live") else "Location"
        case (("what" | "which"), word) if word and rest_of_it.lower().startswith(word):
            return parts[0]
    return name


def _read_remark(remark: str, field: WishedField, words: Words) -> None:
    remark = remark.strip(" .")
    if remark.startswith("→"):
        remark = remark[1:].strip()
        if not hinted_type(remark, words) and len(_options(remark, words)) < 2:
            field.target = remark.partition(".")[0]
            return
    if kind := hinted_type(remark, words):
        field.type = kind
        field.unit = remark if _is_unit(remark, kind, words) else field.unit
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
    if rest and (hinted_type(head, words) or words.is_a(head, "choice")):
        field.type = hinted_type(head, words) or field.type
        _read_remark(rest, field, words)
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


def as_one(label: str, words: Words) -> str:
    """The singular, where code knows how to form it."""
    return singular(label) if words.english and is_plural(label) else label
