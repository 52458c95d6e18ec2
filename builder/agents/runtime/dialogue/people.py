"""Whether a message calls for a person: because it asks for one, or because the author says so."""

import re
from decimal import Decimal
from typing import Literal

from pydantic import BaseModel

from builder.agents.runtime.dialogue.exchange import Exchange
from builder.agents.runtime.dialogue.guided.spotting import spot
from builder.agents.shapes.config import Config
from builder.agents.shapes.tools import Parameter

Wish = Literal["a human", "to know if I am a bot", "something else"]

A_PERSON: Wish = "a human"
REQUESTS = (
    "Could you put me through to a person?",
    "Can I speak to a human?",
    "I want to talk to someone.",
    "I'd prefer a real person.",
    "Get me your manager.",
    "Let me speak with a supervisor or an advisor.",
    "Transfer me to a live agent.",
    "I need a member of staff, not a bot.",
    "Hand me over to one of your team.",
    "Is there somebody there I can talk to?",
    "Connect me with customer service.",
    "Please escalate this.",
    "I want somebody real, not a machine.",
    "representative",
    "operator",
    "agent",
    "human",
)
# Near enough to those to be mistaken for them, by a measure of likeness or by a small model.
NEAR_MISSES = (
    "I don't need a person, just tell me.",
    "Your agent told me something yesterday.",
    "I have already been verified.",
    "Can someone come and repair it?",
    "Can I leave a message?",
    "Are you hiring staff?",
    "It still hasn't arrived.",
    "I need help.",
    "My things have not come.",
    "A reservation for four people.",
    "How much is it for one person?",
)
NO_NEED = re.compile(
    r"\b(?:no need|(?:don['’]?t|do not) (?:need|want))\b[\w ]{0,30}?"
    r"\b(?:human|person|agent|anyone|manager|representative)\b",
    re.IGNORECASE,
)
PLAIN_REQUEST = re.compile(
    r"\b(?:(?:speak|talk|chat|a word) (?:to|with)|(?:put|transfer|connect|pass) me(?: \w+)? "
    r"(?:to|with)|get me|(?:give me|i want|i need)(?= an? (?:human|real|live|actual))) "
    r"(?:(?:an?|the|your|one of (?:the|your)) )?(?:(?:real|live|actual) )?"
    r"(?:person|human|someone|somebody|agent|manager|supervisor|representative|operator"
    r"|receptionist|owner|(?:member of )?staff|team|colleagues?)\b",
    re.IGNORECASE,
)
# Before those words, in the same clause, these make them something other than a request.
UNASKED = re.compile(
    r"(?:n['’]t|\b(?:no|not|dont|never|without|if|did|do i|should i|had|tried|told|will|ll))\b"
    r"[^,.;!?]*$",
    re.IGNORECASE,
)
ABOUT_ITS_NATURE = re.compile(
    r"bot\b|\b(?:ai|automat\w+|machine|computer|program|recording|human|real|person|alive"
    r"|(?:who|what) (?:are you|is this|am i))\b",
    re.IGNORECASE,
)
# How a condition is worded, apart from what it is about.
FRAMING = re.compile(
    r"^(?:(?:if|when|whenever) )?(?:the |a )?(?:customer|caller|they|someone|anything)s?"
    r" (?:says?|asks?|reports?|mentions?|wants?(?: to)?|is|are|about)(?: that)?\b"
    r"|\b(?:must |should )?(?:go(?:es)?|speak"
    r"|(?:is |are |be )?(?:hand|pass|transferr?|escalat)e?d?)"
    r"\b[\w ]{0,14} to (?:an? |the |our )?(?:human|person|manager|supervisor|staff|team)\b.*",
    re.IGNORECASE,
)
SENDS_ON = re.compile(
    r"\b(?:go(?:es)?|(?:hand|pass|transferr?|escalat)e?d?)\b[\w ]{0,14} to (?:an? |the |our )?"
    r"(?:human|person|manager|supervisor)\b",
    re.IGNORECASE,
)
HOLDS_BACK = re.compile(r"n['’]t\b|\b(?:never|not|no|only|unless|before)\b", re.IGNORECASE)
THRESHOLD = re.compile(
    r"(?:over|above|exceed\w*|(?:more|larger|greater|bigger) than)\s+[$£€]?(\d[\d,]*)", re.I
)
NUMBER = re.compile(r"\d[\d,]*")
# So that a phone or order number is not taken for the amount.
FIGURES = [
    Parameter(name="phone", type="phone"),
    Parameter(name="reference", type="reference"),
    Parameter(name="amount", type="number"),
]


class Wanted(BaseModel):
    wants: Wish


class Applies(BaseModel):
    applies: bool


WISHES: list[tuple[str, Wish]] = [
    ("Can I talk to somebody who works there?", A_PERSON),
    ("A table for one person, please", "something else"),
    ("Is this a robot?", "to know if I am a bot"),
    ("I spoke to an agent yesterday about my bill", "something else"),
    ("Ich will einen Mitarbeiter sprechen", A_PERSON),
    ("Where is my parcel?", "something else"),
]
CONDITIONS = [
    ("the customer reports a fire", "there's smoke coming out of the socket", True),
    ("the customer wants to close their account", "how do I open a second account?", False),
    ("the customer is angry", "what time do you open", False),
    ("they threaten legal action", "you'll be hearing from my solicitor", True),
]


def plainly_asks(text: str) -> bool:
    """The usual ways of asking for a person, which no model gets a say on."""
    asked = PLAIN_REQUEST.finditer(text)
    return text in REQUESTS or any(not UNASKED.search(text[: one.start()]) for one in asked)


def wish_of(exchange: Exchange) -> Wish:
    if plainly_asks(exchange.english):
        return A_PERSON
    wish = exchange.model.ask(
        Wanted,
        instruction="A customer writes to a support bot. Say what the customer wants.",
        examples=[(text, Wanted(wants=wish)) for text, wish in WISHES],
        text=exchange.english[-600:],
        max_tokens=20,
    ).wants
    # A small model reaches for this answer when it is unsure.
    unfounded = wish == "to know if I am a bot" and not ABOUT_ITS_NATURE.search(exchange.english)
    return "something else" if unfounded else wish


def applies(exchange: Exchange, condition: str) -> bool:
    """A small model cannot compare numbers, so code does that."""
    if (threshold := threshold_of(exchange.config, condition)) is not None:
        limits = _limits(exchange.config)
        amount = spot(exchange.setting, exchange.english, FIGURES).values.get("amount", "0")
        # Where a tool has this limit, its guard knows better which number is meant.
        return threshold not in limits and Decimal(amount.replace(",", "")) > threshold
    return exchange.model.ask(
        Applies,
        instruction="Say whether the condition is true of the customer's message.",
        examples=[(_asked(when, text), Applies(applies=met)) for when, text, met in CONDITIONS],
        text=_asked(condition[:300], exchange.english[:500]),
        max_tokens=10,
    ).applies


def conditions_of(config: Config) -> list[str]:
    """A rule that sends something to a person counts, though it is not listed among them."""
    if config.capabilities.handoff is None:
        return []
    sending = [
        rule for rule in config.rules if SENDS_ON.search(rule) and not HOLDS_BACK.search(rule)
    ]
    return list(dict.fromkeys([*config.capabilities.handoff.when, *sending]))


def threshold_of(config: Config, condition: str) -> Decimal | None:
    """The number above which it applies: one that it says so of, or a tool's own limit."""
    written = THRESHOLD.findall(condition)
    numbers = [Decimal(one.replace(",", "")) for one in written or NUMBER.findall(condition)]
    return next((one for one in numbers if written or one in _limits(config)), None)


def _limits(config: Config) -> set[Decimal | None]:
    return {one.maximum for tool in config.tools for one in tool.parameters}


def subject_of(condition: str) -> str:
    return FRAMING.sub("", condition).strip(" ,.") or condition


def _asked(condition: str, text: str) -> str:
    return f"Message: {text}\nCondition: {condition}"
