"""Answers from the author's facts, rules and passages, in the author's own sentences."""

import re
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache

from builder.agents.planning.language.meaning import share_in, stems
from builder.agents.planning.language.sentences import finished
from builder.agents.runtime.dialogue import languages, meaning, people
from builder.agents.runtime.dialogue.exchange import Exchange
from builder.agents.runtime.dialogue.guided import wordings
from builder.agents.runtime.dialogue.guided.addressing import rule_as_said
from builder.agents.shapes.config import Config
from studio.engines.errors import BadReply

CERTAIN = 0.4
POSSIBLE = 0.28
USUAL = 0.5
AS_GOOD = 0.06
TRANSLATED = 20
REMEMBERED = 2_000
SHORTLIST = 60  # Of a long reference, only the sentences that share most words are compared.
REQUEST = re.compile(
    r"\b(?:i(?:'d| would) like|i (?:want|need)|(?:can|could) (?:i|we|you)"
    r"|any chance|would you|please|actually|instead)\b",
    re.I,
)
PERSONAL = re.compile(rf"{REQUEST.pattern}|\b(?:my|it)\b", re.I)
REFERS_BACK = re.compile(r"(?:it|they|this|that|these|those|otherwise|however)\b", re.I)
GENERAL = re.compile(
    r"\b(?:how (?:long|much|many)|what(?:'s| is| are) (?:the|your)|policy)\b", re.I
)

_in_english: dict[str, str] = {}


@dataclass(frozen=True)
class Note:
    text: str
    heading: str = ""
    is_rule: bool = False
    passage: int | None = None
    english: str = ""  # If the author wrote it in another language.

    @property
    def searched(self) -> str:
        return self.english or (f"{self.heading}: {self.text}" if self.heading else self.text)

    @cached_property
    def stems(self) -> frozenset[str]:
        return stems(self.searched)


def is_personal(text: str) -> bool:
    """Whether it asks for something to be done, rather than how things are."""
    return bool(PERSONAL.search(text.replace("’", "'"))) and not GENERAL.search(text)


def is_request(text: str) -> bool:
    return bool(REQUEST.search(text.replace("’", "'"))) or meaning.is_question(text)


def relevance(exchange: Exchange, question: str) -> float:
    return max((score for score, _ in search(exchange, question)), default=0.0)


def search(exchange: Exchange, question: str) -> list[tuple[float, Note]]:
    """Best first. A rule that only says when to hand over answers nothing."""
    config = exchange.config
    rules = [rule for rule in config.rules if rule not in people.conditions_of(config)]
    notes = [*map(Note, config.facts), *(Note(rule, is_rule=True) for rule in rules)]
    if not languages.looks_english(" ".join(note.text for note in notes), least=0.08):
        notes[:TRANSLATED] = [_with_english(exchange, note) for note in notes[:TRANSLATED]]
    scored = [(_score(question, note), note) for note in notes if note.text]
    return sorted(scored + in_passages(config, question), key=lambda pair: -pair[0])


def in_passages(config: Config, question: str) -> list[tuple[float, Note]]:
    notes = [
        note
        for number, passage in enumerate(config.knowledge)
        for note in _notes(passage.text, passage.heading, number)
    ]
    asked = stems(question)
    shortlist = sorted(notes, key=lambda note: -len(asked & note.stems))[:SHORTLIST]
    return sorted(((_score(question, note), note) for note in shortlist), key=lambda pair: -pair[0])


def answer(exchange: Exchange, question: str, *, least: float = POSSIBLE) -> bool:
    """Say what is known, if anything is."""
    found = search(exchange, question) if question else []
    if not found or found[0][0] < least:
        return False
    top = found[0][0]
    refuses = found[0][1].is_rule and rule_as_said(found[0][1].text).startswith("I'm sorry")
    if top < CERTAIN and not refuses:  # A small model tells no better whether the note fits.
        exchange.say("I don't have an exact answer to that, but this may help:")
    for score, note in found[:2]:
        if score >= min(top, max(top - AS_GOOD, CERTAIN)):
            for text in _in_context(exchange.config, note, sure=top >= CERTAIN):
                exchange.say(rule_as_said(text) if note.is_rule else finished(text))
    return True


def _in_context(config: Config, note: Note, *, sure: bool) -> list[str]:
    """ "It does not cover damage" misleads without the sentence that says what "it" is."""
    if note.passage is None:
        return [note.text]
    passage = config.knowledge[note.passage]
    near = _notes(passage.text, passage.heading, note.passage)
    texts = [one.text for one in near if one.heading == note.heading]
    place = texts.index(note.text)
    leans = not sure or bool(REFERS_BACK.match(note.text))
    return texts[max(0, place - leans) : place + 1]


def _with_english(exchange: Exchange, note: Note) -> Note:
    """Likeness is measured in English. The customer still hears the author's own sentence."""
    if note.text not in _in_english:
        if len(_in_english) >= REMEMBERED:
            _in_english.clear()
        with suppress(BadReply):
            _in_english[note.text] = languages.read_in_english(exchange.model, note.text)[0]
    return replace(note, english=_in_english.get(note.text, ""))


def _score(question: str, note: Note) -> float:
    asked = meaning.readings(question)
    alike = meaning.best(asked, [note.searched])
    if (usual := meaning.best(asked, wordings.of_fact(note.searched))) >= USUAL:
        alike = max(alike, (2 * usual + alike) / 3)
    return 0.85 * alike + 0.25 * share_in(question, note.searched) - 0.03 * note.is_rule


@lru_cache(maxsize=4096)
def _notes(text: str, heading: str, passage: int) -> tuple[Note, ...]:
    """A question is kept with the sentence that answers it."""
    notes, lead = [], heading
    for sentence in meaning.sentences(text):
        if sentence.endswith("?"):
            lead = sentence
        else:
            notes.append(Note(sentence.removeprefix("A: "), lead, passage=passage))
    return tuple(notes)
