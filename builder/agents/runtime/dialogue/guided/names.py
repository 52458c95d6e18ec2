"""The customer's name, in their own spelling."""

import re
from collections.abc import Sequence

from builder.agents.planning.language.meaning import SMALL_WORDS
from builder.agents.runtime.dialogue import languages, meaning
from builder.agents.runtime.dialogue.guided.clauses import BLANK, spans
from builder.agents.shapes.tools import Parameter
from builder.agents.tools.arguments import EMAIL, PHONE
from builder.agents.tools.moments import Found

PEOPLE = frozenset(["customer", "contact", "guest", "client", "caller", "patient", "member"])
FIRST, LAST = frozenset(["first", "given"]), frozenset(["last", "family", "sur"])
NOT_PEOPLE = frozenset(
    meaning.words("product item company business service class course plan pet dog event project")
)
PARTICLES = frozenset(meaning.words("de del la le van von der den di da dos bin al el"))
NOT_NAMES = (SMALL_WORDS - {"will", "do", "so"}) | (languages.ENGLISH - {"is"}) | frozenset(
    meaning.words(
        "email mail phone number mobile here speaking again sorry sure oh um er well actually good "
        "morning afternoon evening hiya cheers regards best kind many dear wrong right spelt "
        "spelled calling looking im its name"
    )
)  # fmt: skip
WORD = re.compile(r" ?((?:(?:Dr|Mrs?|Ms|Prof|[A-Z])\.(?= ))|[^\W\d_]+(?:['’-][^\W\d_]+)*)(?![\w@])")
STATED = re.compile(
    r"(?:(?:^|[,.!?;] ?|\b(?:my|the|and|hi|no|full|last|first) )(?:sur)?name"
    r"(?: is|['’]?s|:| should be| to)|\bi['’]?m called|\bunder the name(?: of)?) (?:actually )?",
    re.IGNORECASE,
)
INTRODUCED = re.compile(
    r"\b(?:i['’]?m|i am|this is|it['’]?s|it is|under|call me|name) (?:actually )?", re.IGNORECASE
)
MENTIONED = re.compile(r"\b(?:for|from) ", re.IGNORECASE)
GREETED = re.compile(r"(?:(?:hi|hello|hey|sure|yes|ok|thanks|cheers|regards)\b\W*)*", re.IGNORECASE)
CONTACT = re.compile(rf"(?: (?:on|at|and|e-?mail|phone):?)* (?:{EMAIL.pattern}|{PHONE.pattern})")
SIGNED = re.compile(r"\b(?:thanks|thank you|cheers|regards|wishes|sincerely)\W+$", re.IGNORECASE)
# Capitals do not tell a person from a place or a feast. Likeness to these does.
SOME_PEOPLE = (
    "john smith", "maria garcia", "priya patel", "wen li", "ahmed khan", "chidi okeke", "sarah",
    "tom", "anna kowalski", "yuki tanaka", "mrs jones",
)  # fmt: skip
SOME_THINGS = (
    "london", "new york", "christmas", "june", "english", "vegan", "interested", "urgent",
    "acme ltd", "yoga class", "birthday cake", "not sure", "new customer", "broken", "next week",
)  # fmt: skip
LONGEST = 5  # Words.


def is_a_name(parameter: Parameter) -> bool:
    parts = _parts(parameter)
    named = parameter.name.endswith("name") or parameter.name in PEOPLE
    return parameter.type == "text" and named and NOT_PEOPLE.isdisjoint(parts)


def name_in(rest: str, text: str, *, asked: bool = False) -> Found | None:
    """`rest` is the text with its other values blanked out. The surest sign is tried first."""
    for lead in STATED.finditer(rest):
        if found := _words_at(rest, lead.end()):
            return found
    addresses = " ".join(one.partition("@")[0] for one in EMAIL.findall(text)).casefold()

    def is_borne_out(found: Found) -> bool:
        return any(len(word) > 2 and word in addresses for word in meaning.words(found.value))

    for lead in INTRODUCED.finditer(rest):
        found = _words_at(rest, lead.end())
        if found and (asked or is_borne_out(found) or _reads_as_a_name(found.value)):
            return found
    for span in spans(rest):
        greeting = GREETED.match(rest, span.start, span.end)
        found = _words_at(rest[: span.end], greeting.end() if greeting else span.start)
        after = rest[found.end : span.end].strip(" .!").lower() if found else ""
        if found and (after in ("", "here", "speaking") or CONTACT.match(text, found.end)):
            beside = BLANK in rest[max(0, span.start - 4) : span.end + 24] and " " in found.value
            placed = beside or after in ("here", "speaking") or SIGNED.search(rest[: found.start])
            if asked or is_borne_out(found) or (placed and _reads_as_a_name(found.value)):
                return found
    for lead in MENTIONED.finditer(rest):
        found = _words_at(rest, lead.end())
        whole = found and " " in found.value and found.value[0].isupper()
        if found and whole and (is_borne_out(found) or _reads_as_a_name(found.value, doubt=0.15)):
            return found
    return None


def shared_out(name: str, parameters: Sequence[Parameter], asking: str = "") -> dict[str, str]:
    """A tool may want the first name and the last apart."""
    wanted = [one for one in parameters if is_a_name(one)]
    first = next((one.name for one in wanted if FIRST & _parts(one)), "")
    last = next((one.name for one in wanted if LAST & _parts(one)), "")
    names = [one.name for one in wanted]
    if not (first and last) or asking == last:
        return {asking if asking in names else names[0]: name} if names else {}
    given, _, family = name.partition(" ")
    return {first: given} | ({last: family} if family else {})


def _parts(parameter: Parameter) -> set[str]:
    return set(parameter.name.removesuffix("name").split("_"))


def _words_at(text: str, start: int) -> Found | None:
    """As far as the words could be a name. One that begins with a capital goes on with them."""
    end, taken = start, list[str]()
    while (word := WORD.match(text, end)) and len(taken) < LONGEST:
        plain, capital = word[1].casefold().replace("’", "'"), word[1][0].isupper()
        surname = capital and bool(taken) and taken[0][0].isupper() and not plain.startswith("i")
        lapsed = bool(taken) and taken[0][0].isupper() and not capital and plain not in PARTICLES
        # "Priya nair" is whole if nothing follows it.
        if lapsed and (len(taken) > 1 or text[word.end() :][:1] not in ("", ",", ".")):
            break
        if plain in NOT_NAMES and not (surname and plain in SMALL_WORDS - {"my", "we", "can"}):
            break
        taken.append(word[1])
        end = word.end()
    theirs = taken and not re.search("['’]s$", taken[-1])  # "This is Anna's cake."
    return Found(text[start:end].strip(), start, end) if theirs else None


def _reads_as_a_name(words: str, *, doubt: float = 0) -> bool:
    person, thing = (meaning.best([words.lower()], some) for some in (SOME_PEOPLE, SOME_THINGS))
    if words[0].isupper():
        return not thing or person >= thing + doubt - 0.1 * (" " in words)
    return len(words.split()) <= 3 and person >= max(0.35, thing + 0.05)
