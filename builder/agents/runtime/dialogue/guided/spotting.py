"""Values that have a form of their own, found in a message by code."""

import re
from collections.abc import Iterator, Sequence

from builder.agents.planning.language.meaning import stems
from builder.agents.runtime.dialogue.exchange import Setting
from builder.agents.shapes.tools import Parameter
from builder.agents.tools.arguments import EMAIL, PHONE
from builder.agents.tools.matching import NUMBER_WORDS, fold, spoken
from builder.agents.tools.moments import Found, dates_in, times_in

# From the most telling form to the least: what one has claimed is hidden from the next.
TYPES = ("email", "date", "time", "phone", "reference", "number", "choice")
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
BARE_HOUR = re.compile(
    rf"(?:[a-z'’]+,? ){{0,3}}(?<!for )(\d{{1,2}}|{'|'.join(NUMBER_WORDS[1:13])})"
    r"(?:-?ish|,? please| o['’]?clock)?[.?!]?",
    re.IGNORECASE,
)
HOUR_IN_WORDS = re.compile(
    rf"\b({'|'.join(NUMBER_WORDS[1:13])})(?: (thirty|fifteen))?(?: ?([ap])\.?m\b| o['’]?clock)?",
    re.IGNORECASE,
)
AFTER_AN_HOUR = re.compile(r"[,.?!]|$| (?:on|then|please|tomorrow|today|instead)\b", re.IGNORECASE)
BARE_ANSWER = 5  # Words. In a longer message, a long number may be something else.
MORNING = re.compile(r"\d\s?a\.?m\b|\bmorning\b|\b0\d:\d\d", re.IGNORECASE)
EVENING = re.compile(r"\b(?:tonight|(?:this|the|day|tomorrow) (?:evening|night))\b", re.IGNORECASE)
UNIT = re.compile(r"\s?(?:dollars?|pounds?|euros?|bucks|quid|people|guests|days?|weeks?)\b", re.I)
WITHDRAWN = re.compile(r"(?:\bnot|n['’]t|\binstead of|\brather than)\s+(?:\w+\s+)?[$£€#]?$", re.I)


def spot(
    setting: Setting, text: str, parameters: Sequence[Parameter], asking: str = ""
) -> tuple[dict[str, str], str]:
    """The values by parameter, and the message with those values blanked out."""
    values: dict[str, str] = {}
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
            values |= {one.name: it for one in wanted if (it := option_in(text, one.options))}
        elif wanted or kind in ("email", "date", "time", "phone"):
            found = list(_candidates(setting, kind, text, asked == kind))
            meant = [one for one in found if not WITHDRAWN.search(text[: one.start][-30:])]
            values |= _assign(text, wanted, meant, asking)
            for one in found:
                text = text[: one.start] + "·" * (one.end - one.start) + text[one.end :]
    return values, text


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
        yield from dates_in(text, setting.today, day_first=setting.day_first)
    elif kind == "time":
        yield from (_in_opening_hours(setting, text, one) for one in _times(text, asked))
    else:
        pattern = {"email": EMAIL, "phone": PHONE, "reference": REFERENCE, "number": NUMBER}[kind]
        for found in pattern.finditer(text):
            if kind != "reference" or _is_reference(found, asked):
                word = found[0].lower()
                in_words = kind == "number" and word in NUMBER_WORDS
                yield Found(str(NUMBER_WORDS.index(word)) if in_words else found[0], *found.span())


def _times(text: str, asked: bool) -> list[Found]:
    found = list(times_in(text)) or list(_hours_in_words(text))
    if found or not (asked and (bare := BARE_HOUR.fullmatch(text))):
        return found
    hour = NUMBER_WORDS.index(bare[1].lower()) if bare[1].isalpha() else bare[1]
    return [Found(one.value, 0, len(text)) for one in times_in(f"at {hour}")]


def _hours_in_words(text: str) -> Iterator[Found]:
    """As speech is written down: "two o'clock", "ten thirty", "at four"."""
    for found in HOUR_IN_WORDS.finditer(text):
        at = re.search(r"(?i)\bat $", text[: found.start()])
        if found[0] != found[1] or (at and AFTER_AN_HOUR.match(text, found.end())):
            minutes = {"thirty": "30", "fifteen": "15"}.get((found[2] or "").lower(), "00")
            half = f"{found[3]}m" if found[3] else ""
            clock = f"{NUMBER_WORDS.index(found[1].lower())}:{minutes}{half}"
            yield from (Found(one.value, *found.span()) for one in times_in(clock))


def _in_opening_hours(setting: Setting, text: str, found: Found) -> Found:
    """ "At 8" is in the evening, at a place that is open then and not in the morning."""
    hours = sorted(one.value for fact in setting.config.facts for one in times_in(fact))
    later = f"{int(found.value[:2]) + 12}{found.value[2:]}"
    if found.value >= "12" or MORNING.search(text):
        return found
    fits = bool(hours) and found.value < hours[0] <= later <= hours[-1]
    return found._replace(value=later) if fits or EVENING.search(text) else found


def _is_reference(found: re.Match[str], asked: bool) -> bool:
    if NOT_A_REFERENCE.fullmatch(found[0]) or UNIT.match(found.string, found.end()):
        return False
    labelled = re.search(
        r"(?i)(?:#|\b(?:number|order|room|no\.)\s)$", found.string[: found.start()]
    )
    return asked or bool(labelled) or len(found[0]) >= (4 if found[0].isdigit() else 3)


def _assign(text: str, wanted: list[Parameter], found: list[Found], asking: str) -> dict[str, str]:
    """By the words beside each value, then by what was asked, then in order."""
    if len(wanted) == 1:
        beside = [one for one in found if _is_labelled(text, one, stems(spoken(wanted[0].name)))]
        priced = [one for one in found if text[: one.start].endswith(("$", "£", "€"))]
        likely = (priced or beside) if wanted[0].type in ("number", "reference") else []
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
