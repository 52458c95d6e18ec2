"""Values that have a form of their own, found in a message by code."""

import re
from collections.abc import Iterator, Sequence
from typing import Literal, NamedTuple

from builder.agents.planning.language.meaning import stems
from builder.agents.runtime.dialogue.exchange import Setting
from builder.agents.runtime.dialogue.guided import when
from builder.agents.runtime.dialogue.guided.clauses import blanked
from builder.agents.shapes.tools import Parameter
from builder.agents.tools.arguments import EMAIL, PHONE
from builder.agents.tools.matching import NUMBER_WORDS, fold, spoken
from builder.agents.tools.moments import Found

# From the most telling form to the least: what one has claimed is hidden from the next.
TYPES = ("email", "date", "time", "phone", "reference", "number", "choice")
CONTACT: tuple[Literal["email", "phone"], ...] = ("email", "phone")
REFERENCE = re.compile(
    r"(?<![\w$£€.,-])(?:(?!ID|NO|REF|PIN|OK)[A-Z]{1,4} (?=\d{3}))?(?=[A-Za-z-]{0,12}\d)"
    r"[A-Za-z\d]+(?:-[A-Za-z\d]+)*(?: \d[A-Z]{2}\b)?(?![\w%]|[.,]\d)"
)
NOT_A_REFERENCE = re.compile(r"\d+(?:st|nd|rd|th|k?g|[cm]m|ml|x|-?(?:day|week|year)s?)", re.I)
NUMBER = re.compile(
    rf"(?<![\w.,-])(?:-?\d{{1,3}}(?:,\d{{3}})+|-?\d+)(?:\.\d+)?(?![\w-])"
    rf"|\b(?:{'|'.join(NUMBER_WORDS[2:])}|(?<=for )one|^one)\b",
    re.IGNORECASE,
)
BARE_ANSWER = 5  # Words. In a longer message, a long number may be something else.
UNIT = re.compile(r"\s?(?:dollars?|pounds?|euros?|bucks|quid|people|guests|days?|weeks?)\b", re.I)
WITHDRAWN = re.compile(r"(?:\bnot|n['’]t|\binstead of|\brather than)\s+(?:\w+\s+)?[$£€#]?$", re.I)
OWN = re.compile(
    r"\b(?:my (?:\w+ )?(?:e-?mail|address|number|phone)(?: is|:)?|mean|sorry,?) $", re.I
)
DIALLED = re.compile(r"(?<![\w-])[+0]\d{1,4}(?: \d{3,6}){1,3}\b")  # Its groups are no references.
DICTATED_EMAIL = re.compile(r"\b[\w.]{1,64}(?: dot \w+){0,3} at [\w-]+(?: dot \w+){1,3}", re.I)
# What a number counts, by the name of its parameter and by the words around it.
MEASURES = {
    "amount|price|budget|cost|total|credit|fee|value": (
        r"[$£€]\s?#|#\s?(?:[$£€]|dollars?|pounds?|euros?|bucks|quid)"
    ),
    "people|guests?|party|persons|adults|attendees|covers|seats|servings": (
        r"#\s(?:people|persons?|guests|adults|of us)|(?:party of|we are|we['’]re|table for)\s#"
    ),
    "age|years": r"#(?:th)?[ -](?:years?|yrs?)|(?:aged?|turning)\s#",
}


class Spotted(NamedTuple):
    values: dict[str, str]
    rest: str  # The message with everything that has such a form blanked out.
    unused: str  # The same, but it keeps what no parameter had a use for.


def spot(setting: Setting, text: str, parameters: Sequence[Parameter], asking: str = "") -> Spotted:
    values: dict[str, str] = {}
    unused = text
    asked = next((one.type for one in parameters if one.name == asking), "")
    types = [kind for kind in TYPES if kind != asked or kind not in ("number", "reference")]
    if asked in ("number", "reference"):  # Bare digits are then the answer to the question.
        bare = asked == "reference" or len(text.split()) <= BARE_ANSWER
        types.insert(TYPES.index("phone" if bare else "number"), asked)
    if all(one.type != "phone" for one in parameters):  # Then long digits may be a reference.
        types.remove("phone")
        types.insert(types.index("reference") + 1, "phone")
    for kind in types:
        wanted = [one for one in parameters if one.type == kind]
        if kind == "choice":
            wanted += [one for one in parameters if one.type == "text" and one.options]
            values |= {one.name: it for one in wanted if (it := option_in(text, one.options))}
        elif wanted or kind in ("email", "date", "time", "phone"):
            found = list(_candidates(setting, kind, text, asked == kind))
            meant = [one for one in found if not WITHDRAWN.search(text[: one.start][-30:])]
            assign = _assign_numbers if kind == "number" else _assign
            values |= assign(text, wanted, meant, asking)
            for one in found:
                text = blanked(text, one.start, one.end)
                if one.value in values.values() or one not in meant:
                    unused = blanked(unused, one.start, one.end)
    return Spotted(values, text, unused)


def option_in(text: str, options: Sequence[str]) -> str:
    """The one option that the text names, by all its words or by one that is its alone."""
    named = [
        option
        for option in options
        if (found := re.search(rf"(?i)(?<![\w'’]){re.escape(option)}(?:e?s)?(?!\w)", text))
        and not WITHDRAWN.search(text[: found.start()][-30:])
    ]
    named = [one for one in named if not any(fold(one) in fold(o) for o in named if o != one)]
    if not named and not WITHDRAWN.search(text):
        said = stems(text)
        named = [one for one in options if stems(one) and stems(one) <= said]
        named = named or [one for one in options if fold(one) == fold(text.strip(" .!"))]
    return named[0] if len(named) == 1 else ""


def _candidates(setting: Setting, kind: str, text: str, asked: bool) -> Iterator[Found]:
    if kind == "date":
        yield from when.days_in(setting, text)
    elif kind == "time":
        yield from when.hours_in(setting, text, asked=asked)
    elif kind == "email" and "@" not in text:
        for said in DICTATED_EMAIL.finditer(text):
            yield Found(said[0].lower().replace(" dot ", ".").replace(" at ", "@"), *said.span())
    else:
        pattern = {"email": EMAIL, "phone": PHONE, "reference": REFERENCE, "number": NUMBER}[kind]
        for found in pattern.finditer(text):
            if kind != "reference" or _is_reference(found, asked):
                word = found[0].lower()
                in_words = kind == "number" and word in NUMBER_WORDS
                yield Found(str(NUMBER_WORDS.index(word)) if in_words else found[0], *found.span())


def _is_reference(found: re.Match[str], asked: bool) -> bool:
    if NOT_A_REFERENCE.fullmatch(found[0]) or UNIT.match(found.string, found.end()):
        return False
    dialled = DIALLED.finditer(found.string)
    if not asked and any(one.start() <= found.start() < one.end() for one in dialled):
        return False
    labelled = re.search(
        r"(?i)(?:#|\b(?:number|order|room|no\.)\s)$", found.string[: found.start()]
    )
    return asked or bool(labelled) or len(found[0]) >= (4 if found[0].isdigit() else 3)


def _assign_numbers(
    text: str, wanted: list[Parameter], found: list[Found], asking: str
) -> dict[str, str]:
    """ "£300" is no number of guests, and a number of nothing is not what nobody asked for."""
    values, plain = {}, []
    for one in found:
        around = f"{text[: one.start][-12:]}#{text[one.end :][:12]}"
        measure = next((m for m, form in MEASURES.items() if re.search(form, around, re.I)), "")
        fitting = [p for p in wanted if measure and _measure_of(p) == measure]
        if len(fitting) == 1:
            values[fitting[0].name] = one.value
        elif fitting or not measure or not all(map(_measure_of, wanted)):
            plain.append(one)
    left = [
        one
        for one in wanted
        if one.name not in values
        and (
            one.required
            or one.name == asking
            or any(_is_labelled(text, it, stems(spoken(one.name))) for it in plain)
            or (
                "people" in _measure_of(one)
                and any(text[: it.start][-4:] == "for " for it in plain)
            )
        )
    ]
    return values | _assign(text, left, plain, asking)


def _measure_of(parameter: Parameter) -> str:
    return next(
        (one for one in MEASURES if re.search(rf"\b(?:{one})\b", spoken(parameter.name))), ""
    )


def _assign(text: str, wanted: list[Parameter], found: list[Found], asking: str) -> dict[str, str]:
    """By the words beside each value, then by what was asked, then in order."""
    if len(wanted) == 1:
        beside = [one for one in found if _is_labelled(text, one, stems(spoken(wanted[0].name)))]
        priced = [one for one in found if text[: one.start].endswith(("$", "£", "€"))]
        likely = (priced or beside) if wanted[0].type in ("number", "reference") else []
        if wanted[0].type in CONTACT:  # A second address is mostly someone else's.
            likely = [one for one in found if OWN.search(text[: one.start][-30:])] or found[:1]
        return {wanted[0].name: (likely or found)[-1].value} if found else {}
    values, left = {}, list(found)
    for parameter in wanted:
        others = [stems(spoken(other.name)) for other in wanted if other is not parameter]
        own = stems(spoken(parameter.name)).difference(*others)
        if labelled := next((one for one in left if _is_labelled(text, one, own)), None):
            values[parameter.name] = labelled.value
            left.remove(labelled)
    names = [parameter.name for parameter in wanted if parameter.name not in values]
    names = names[names.index(asking) :] if asking in names else names
    return values | {name: one.value for name, one in zip(names, left, strict=False)}


def _is_labelled(text: str, found: Found, label: frozenset[str]) -> bool:
    beside = [*text[: found.start].split()[-3:], *text[found.end :].split()[:1]]
    return bool(label & stems(" ".join(beside)))
