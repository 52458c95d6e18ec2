"""Telling who is in a demo from what the business does.

The planner designs one agent. Left in, "the supervisor passes them on" would be a reason to
fetch a person, and "the billing specialist" someone else's job.
"""

import re
from dataclasses import dataclass, field

from builder.agents.planning.language import cues
from builder.agents.planning.language.meaning import SMALL_WORDS
from builder.agents.planning.language.sentences import sentences_of
from builder.agents.planning.reading.phrases import KINDS
from builder.workspaces.planning.language.names import tidy, words_of
from studio.text import listed

NO_AREA = SMALL_WORDS.union(
    words_of(
        "one two three four five several separate dedicated different another other second third "
        "each right correct relevant appropriate new human live real ai chat voice phone virtual "
        "main supervisor triage multi add remove drop delete rename call merge use need needs want "
        "plus then only both between into let"
    )
)
WORD = rf"(?!(?:{'|'.join(sorted(NO_AREA))})\b)[^\W\d][\w&/-]*"
AREA = rf"{WORD}(?: {WORD})?"
LIST = rf"{AREA}(?:(?:, and |, | and | or ){AREA})*"
TITLE = r"(?:specialist|sub-?agent|expert)"
MENTION = re.compile(
    rf"(?:\b(?:an?|the|our|one) )?(?<![\w-])(?:"
    rf"(?P<several>{LIST}) {TITLE}s\b(?! for|:)"
    rf"|(?P<one>{AREA}) {TITLE}\b(?: agent\b)?"
    rf"|(?:{TITLE}s|agents)(?: for|:| \() ?(?P<listed>{LIST})"
    rf"|(?:{TITLE}|(?<=one )agent|another|one) for (?P<after>{AREA})"
    rf")|\b(?:an?|the) (?P<agent>{AREA}) (?:agent|bot)\b",
    re.IGNORECASE,
)
# "Refunds go to a supervisor" is about a person.
CREW = re.compile(
    r"\b(?:co-?pilot|agent[ -]assist|specialists?|sub-?agents?|orchestrator"
    r"|(?:supervisor|triage|router|main) (?:agent|bot|chat)"
    r"|(?<!to a )(?<!to the )(?<!by a )(?<!for a )(?<!needs a )(?<!need a )"
    r"supervisor(?!['’]s| approv))\b",
    re.IGNORECASE,
)
# Nor is the specialist whom a patient books one of the cast.
PROFESSIONAL = re.compile(
    r"\b(?:(?:appointment|visit|consultation|session|referral)s? (?:with|to)|see|book|find)"
    r" (?:\w+ ){0,3}(?:specialist|expert)",
    re.IGNORECASE,
)
LOOSE_END = re.compile(
    r"(?:[\s,;:(–—-]+(?:an?|the|our|one|two|three|four|and|or|with|where|while|plus|then|who|is"
    r"|are|by|has|gets?|using|assisted|helped|supported|backed|AI|chat)\b)*[\s,;:(–—-]*$",
    re.IGNORECASE,
)
# What is shown, and to whom, is no job. Nor is the journey's last leg.
SHOWING = re.compile(
    r"(?:^|(?<=[.!?] ))(?:(?:I|we)(?:['’]d)? )?(?:(?:want|need|like|would like) to )?"
    r"(?:show|demo(?:nstrate)?) (?:[\w'’]+ ){0,4}?how (\w)",
    re.IGNORECASE | re.MULTILINE,
)
LAST_LEG = re.compile(
    rf",? (?:and )?(?:then|finally) (?:get|reach|talk|speak)(?: \w+){{0,3}}? "
    rf"{cues.expression('person')}\b[^.,;\n]*",
    re.IGNORECASE,
)
RELATIVE = re.compile(r"[\s,]*(?:(?:that|who|which) )?", re.IGNORECASE)
COVERS = re.compile(r"[:(–—-]\s*|for\b\s*|(?=\w+ing\b)", re.IGNORECASE)
VOICE = re.compile(
    r"(?<!tone of )(?<!brand )\bvoice\b(?!mail)"
    r"|\b(?:callers?|IVR|hotline|phone (?:line|calls?|agent)"
    r"|(?:by|over the|on the) (?:tele)?phone|(?:call|ring|phone)s? (?:us|in)\b)",
    re.IGNORECASE,
)


@dataclass
class Cast:
    business: str = ""  # The text as if it were about one agent.
    areas: dict[str, str] = field(default_factory=dict)  # The specialists named, and their duties.


def read_cast(text: str, *, opens: bool = True) -> Cast:
    """`opens` says that its first sentence may introduce the business."""
    text = LAST_LEG.sub("", SHOWING.sub(lambda found: found[1].upper(), text))
    if not (CREW.search(text) or len(MENTION.findall(text)) > 1 or not opens):
        return Cast(text)
    cast, kept = Cast(), []
    for number, sentence in enumerate(sentences_of(text)):
        said = _read(sentence.text, cast.areas, first=opens and number == 0)
        kept += [f"- {each}" if sentence.listed else each for each in said]
    if opens and cast.areas and len(kept) <= 1 and not any(cast.areas.values()):
        kept.append(f"It handles {listed(area.lower() for area in cast.areas)}.")
    cast.business = "\n\n".join(kept)
    return cast


def has_voice_part(text: str) -> bool:
    return any(
        not cues.has(" ".join(text[: found.start()].split()[-3:]), "forbids")
        for found in VOICE.finditer(text)
    )


def areas_in(mention: re.Match[str]) -> list[str]:
    named = next(filter(None, mention.groups()))
    return [tidy(name) for name in re.split(r", and |, | and | or ", named)]


def _read(text: str, areas: dict[str, str], *, first: bool) -> list[str]:
    """What is left of a sentence for the planner. The specialists that it names join `areas`."""
    searched = PROFESSIONAL.sub(lambda found: "#" * len(found[0]), text)
    mentions = list(MENTION.finditer(searched))
    unnamed = list(CREW.finditer(MENTION.sub(lambda found: "#" * len(found[0]), searched)))
    starts = sorted(found.start() for found in [*mentions, *unnamed])
    if not starts or (not mentions and not first and _is_a_rule(text[starts[0] :])):
        return [text]
    head = LOOSE_END.sub("", f" {text[: starts[0]]}").strip()
    stands = (
        (first and len(head.split()) > 2)
        or cues.has(head, "handoff", "verify")
        or re.search(r"\d", head)
    )
    kept = [f"{head.rstrip('.')}."] if head and stands else []
    for found in sorted([*mentions, *unnamed], key=lambda each: each.start()):
        end = next((start for start in starts if start >= found.end()), len(text))
        rest = text[found.end() : end]
        works = found in mentions or re.fullmatch(rf"(?i){TITLE}s?", found[0])
        duty = _duty(rest) if works else ""
        kept += [duty] if duty else _about_customers(rest) if end == len(text) else []
        for name in areas_in(found) if found in mentions else []:
            name = next((known for known in areas if known.lower() == name.lower()), name)
            areas[name] = f"{areas.get(name, '')} {duty}".strip()
    return kept


def _is_a_rule(text: str) -> bool:
    return cues.has(text, "forbids", "verify") or bool(re.search(r"\d", text))


def _about_customers(text: str) -> list[str]:
    """The clause in "with a copilot, where guests can change a booking"."""
    found = re.search(rf"(?i)\b{cues.expression('customer')} (?:can|may|should|must)\b.+", text)
    return [found[0][0].upper() + found[0][1:]] if found else []


def _duty(text: str) -> str:
    """ "who checks bills, and a" is "It checks bills."."""
    text = LOOSE_END.sub("", RELATIVE.sub("", text.rstrip(" ."), count=1))
    if len(text.split()) < 2 or re.match(r"(?i)(?:and|or|where|so|then|with)\b|[;)]", text):
        return ""
    if covers := COVERS.match(text):
        text = text[covers.end() :]
        is_verb = cues.starts(text, *KINDS) and not re.match(r"\w+(?:s|ing|ion)\b", text)
        text = f"{'can' if is_verb else 'handles'} {text}"
    elif text.lower().startswith("to "):
        text = f"should {text[3:]}"
    return f"It {text if '(' in text else text.replace(')', '')}."
