"""A translation agent's two directions."""

import re
from collections.abc import Sequence

from builder.agents.planning.language import cues
from builder.agents.planning.language.meaning import names_in
from builder.agents.planning.language.sentences import Sentence
from builder.agents.planning.language.world import languages_in
from builder.agents.shapes.capabilities import Direction, Stage, Translation

ASSUMED = "Spanish"
WRITTEN = re.compile(r"\b(chat|text only|written|typed|e-?mails?|tickets?)\b", re.IGNORECASE)
SPOKEN = re.compile(r"\b(calls?|callers?|phone|voice|aloud|spoken|line|desk)\b", re.IGNORECASE)


def translation_for(sentences: Sequence[Sentence], authors: str) -> Translation:
    text = " ".join(sentence.english for sentence in sentences)
    theirs, ours = sides(text, authors or "English")
    written = WRITTEN.search(text) and not SPOKEN.search(text)
    manner = " ".join(one.text for one in sentences if cues.has(one.english, "tone"))[:2_000]
    translating = Stage(type="translate", instructions=manner)
    stages = (
        [translating] if written else [Stage(type="recognise"), translating, Stage(type="speak")]
    )
    return Translation(
        incoming=Direction(source=theirs, target=ours, stages=stages),
        outgoing=Direction(source=ours, target=theirs, stages=stages),
        keep=list(dict.fromkeys(term for one in sentences for term in kept_terms(one)))[:100],
    )


def sides(text: str, authors: str) -> tuple[str, str]:
    """The customer's language, and the staff's."""
    named = {found[0].title(): _speaker(text, found) for found in reversed(languages_in(text))}
    order = list(dict.fromkeys(found[0].title() for found in languages_in(text)))
    staff = [name for name in order if named[name] == "staff"]
    if authors in order and (named[authors] != "customer" or not staff):
        ours = authors
    else:
        others = [name for name in order[1:] if named[name] != "customer"]
        ours = next(iter(staff or others), authors)
    candidates = sorted(
        (name for name in order if name != ours), key=lambda name: named[name] != "customer"
    )
    return next(iter(candidates), "English" if ours == ASSUMED else ASSUMED), ours


def kept_terms(sentence: Sentence) -> list[str]:
    if not cues.has(sentence.english, "untranslated"):
        return []
    quoted = re.findall(r"[\"“]([^\"”]{1,100})[\"”]", sentence.text)
    return quoted or [name[:100] for name in names_in(sentence.text) if not languages_in(name)]


def _speaker(text: str, language: re.Match[str]) -> str | None:
    """“Polish-speaking tenants” are named after their language, and most others before it."""
    after = re.sub(r"^[ -]speaking", "", text[language.end() :]).strip()
    if found := cues.opening(after, "customer", "staff"):
        return found
    before = re.split(r"[.;]", text[: language.start()])[-1]
    people = cues.find_all(before, "customer", "staff")
    return cues.opening(people[-1][0], "customer", "staff") if people else None
