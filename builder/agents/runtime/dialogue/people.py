"""Whether a message calls for a person: because it asks for one, or because the author says so."""

import re
from decimal import Decimal
from typing import Literal

from pydantic import BaseModel

from builder.agents.runtime.dialogue import meaning
from builder.agents.runtime.dialogue.exchange import Exchange

Wish = Literal["a human", "to know if I am a bot", "something else"]

REQUESTS = (
    "Please put me through to a real person.",
    "Can I speak to a human?",
    "I want to talk to someone.",
    "Get me your manager.",
    "Transfer me to a live agent.",
    "I need a member of staff, not a bot.",
    "Is there somebody there I can talk to?",
    "Connect me with customer service.",
    "representative",
    "operator",
    "human",
)
THRESHOLD = re.compile(
    r"(?:over|above|exceed\w*|(?:more|larger|greater|bigger) than)\s+[$£€]?(\d[\d,]*)", re.I
)
AMOUNT = re.compile(
    r"(?<![\w#-])(?<!order )(?<!number )\d{1,3}(?:,\d{3})+|(?<![\w#.,-])\d{1,3}\b|(?<=[$£€])\d+"
)


class Wanted(BaseModel):
    wants: Wish


class Applies(BaseModel):
    applies: bool


WISHES: list[tuple[str, Wish]] = [
    ("Can I talk to somebody who works there?", "a human"),
    ("A table for one person, please", "something else"),
    ("Is this a robot?", "to know if I am a bot"),
    ("I spoke to an agent yesterday about my bill", "something else"),
    ("Ich will einen Mitarbeiter sprechen", "a human"),
    ("Where is my parcel?", "something else"),
]
CONDITIONS = [
    ("the customer reports a fire", "there's smoke coming out of the socket", True),
    ("the customer wants to close their account", "how do I open a second account?", False),
    ("the customer is angry", "what time do you open", False),
    ("they threaten legal action", "you'll be hearing from my solicitor", True),
]


def wish_of(exchange: Exchange) -> Wish:
    if exchange.english in REQUESTS:
        return "a human"
    return exchange.model.ask(
        Wanted,
        instruction="A customer writes to a support bot. Say what the customer wants.",
        examples=[(text, Wanted(wants=wish)) for text, wish in WISHES],
        text=exchange.english[-600:],
        max_tokens=20,
    ).wants


def applies(exchange: Exchange, condition: str) -> bool:
    """A small model cannot compare numbers, so code does that."""
    if threshold := THRESHOLD.search(condition):
        amounts = [Decimal(one.replace(",", "")) for one in AMOUNT.findall(exchange.english)]
        return max(amounts, default=0) > Decimal(threshold[1].replace(",", ""))
    return exchange.model.ask(
        Applies,
        instruction="Say whether the condition is true of the customer's message.",
        examples=[(_asked(when, text), Applies(applies=met)) for when, text, met in CONDITIONS],
        text=_asked(condition[:300], exchange.english[:500]),
        max_tokens=10,
    ).applies


def likeness_to_a_request(texts: list[str]) -> float:
    return meaning.best(texts, REQUESTS)


def _asked(condition: str, text: str) -> str:
    return f"Message: {text}\nCondition: {condition}"
