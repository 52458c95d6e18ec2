"""Answers from the author's facts, rules and passages, in the author's own sentences."""

import re
from dataclasses import dataclass
from functools import lru_cache

from pydantic import BaseModel

from builder.agents.planning.language.meaning import share_in
from builder.agents.planning.language.sentences import finished
from builder.agents.runtime.dialogue import meaning
from builder.agents.runtime.dialogue.exchange import Exchange
from builder.agents.runtime.dialogue.guided.addressing import rule_as_said
from builder.agents.shapes.config import Config

CERTAIN = 0.5
POSSIBLE = 0.25
AS_GOOD = 0.06
SHORTLIST = 60  # Of a long reference, only the sentences that share most words are compared.
REQUEST = re.compile(
    r"\b(?:i(?:'d| would) like|i (?:want|need)|(?:can|could) (?:i|you)|please|actually|instead)\b",
    re.I,
)
PERSONAL = re.compile(rf"{REQUEST.pattern}|\bmy\b", re.I)
GENERAL = re.compile(
    r"\b(?:how (?:long|much|many)|what(?:'s| is| are) (?:the|your)|policy)\b", re.I
)


@dataclass(frozen=True)
class Note:
    text: str
    heading: str = ""
    is_rule: bool = False

    @property
    def searched(self) -> str:
        return f"{self.heading}: {self.text}" if self.heading else self.text


class Helps(BaseModel):
    same_subject: bool


EXAMPLES = [
    ("Is there somewhere to leave my car?", "Parking is free behind the shop.", True),
    ("Do you sell gift cards?", "We accept Visa and Mastercard.", False),
    ("Who won the match?", "We are open from 9am to 5pm.", False),
    ("How dear is a trim?", "A haircut costs $30.", True),
]


def is_personal(text: str) -> bool:
    """Whether it asks for something to be done, rather than how things are."""
    return bool(PERSONAL.search(text.replace("’", "'"))) and not GENERAL.search(text)


def is_request(text: str) -> bool:
    return bool(REQUEST.search(text.replace("’", "'"))) or meaning.is_question(text)


def relevance(config: Config, question: str) -> float:
    return max((score for score, _ in search(config, question)), default=0.0)


def search(config: Config, question: str) -> list[tuple[float, Note]]:
    """Best first. Shared words count too, since meaning alone blurs names and products."""
    notes = [Note(fact) for fact in config.facts]
    notes += [Note(rule, is_rule=True) for rule in config.rules]
    passages = [note for one in config.knowledge for note in _notes(one.text, one.heading)]
    notes += sorted(passages, key=lambda note: -share_in(question, note.searched))[:SHORTLIST]
    scored = [(_score(question, note), note) for note in notes if note.text]
    return sorted(scored, key=lambda pair: -pair[0])


def answer(exchange: Exchange, question: str, *, least: float = POSSIBLE) -> bool:
    """Say what is known, if anything is."""
    found = search(exchange.config, question)
    if not found or found[0][0] < least:
        return False
    top, note = found[0]
    if top < CERTAIN and not _helps(exchange, question, note):
        return False
    for score, note in found[:2]:
        if score >= top - AS_GOOD:
            exchange.say(rule_as_said(note.text) if note.is_rule else finished(note.text))
    return True


def _score(question: str, note: Note) -> float:
    alike = meaning.best(meaning.readings(question), [note.searched])
    return 0.85 * alike + 0.25 * share_in(question, note.searched) - 0.03 * note.is_rule


@lru_cache(maxsize=4096)
def _notes(text: str, heading: str) -> tuple[Note, ...]:
    """A question is kept with the sentence that answers it."""
    notes, lead = [], heading
    for sentence in meaning.sentences(text):
        if sentence.endswith("?"):
            lead = sentence
        else:
            notes.append(Note(sentence.removeprefix("A: "), lead))
    return tuple(notes)


def _helps(exchange: Exchange, question: str, note: Note) -> bool:
    return exchange.model.ask(
        Helps,
        instruction="Say whether the note is about the very thing that the question asks.",
        examples=[(_asked(asked, text), Helps(same_subject=it)) for asked, text, it in EXAMPLES],
        text=_asked(question[:400], note.searched[:500]),
        max_tokens=12,
    ).same_subject


def _asked(question: str, note: str) -> str:
    return f"Question: {question}\nNote: {note}"
