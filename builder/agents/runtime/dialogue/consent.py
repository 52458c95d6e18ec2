"""Whether the customer said yes. In doubt, they did not."""

import re
from typing import Literal

from pydantic import BaseModel

from builder.agents.runtime.dialogue import meaning
from builder.agents.runtime.dialogue.exchange import Exchange
from builder.agents.runtime.dialogue.figures import unsupported
from builder.agents.runtime.dialogue.guided.details import typed_details
from builder.agents.runtime.dialogue.state import Request
from builder.agents.tools.arguments import same_value
from builder.agents.tools.moments import dates_in

Verdict = Literal["yes", "no", "other"]

# These only spare the model the plainest answers; it reads all the rest.
YES = frozenset(
    [
        "yes",
        "yeah",
        "yep",
        "yup",
        "sure",
        "ok",
        "okay",
        "correct",
        "confirm",
        "confirmed",
        "ahead",
        "sí",
        "si",
        "oui",
        "ja",
    ]
)
NO = frozenset(["no", "nope", "nah", "don't", "stop", "non", "nein"])
POLITE = frozenset(
    [
        "please",
        "thanks",
        "thank",
        "you",
        "go",
        "do",
        "it",
        "that",
        "that's",
        "is",
        "right",
        "fine",
        "all",
    ]
)
DOUBT = re.compile(r"\?|n't\b|\b(?:no|not|but|if|unless|instead|wait|actually|only)\b", re.I)
AGREEMENTS = ("Yes, go ahead.", "That's right.", "Sounds good.", "Do it.", "Perfect, thanks.")
SECOND_THOUGHTS = (
    "I'll keep it.",
    "Leave it as it is.",
    "I've changed my mind.",
    "Let me think about it.",
    "Don't bother.",
)
LIKE_AGREEING = 0.3
PLAINLY_ALIKE = 0.6


class Consent(BaseModel):
    answer: Literal["agrees", "refuses", "something else"]


EXAMPLES = [
    ("sounds good to me", Consent(answer="agrees")),
    ("hmm, leave it for now", Consent(answer="refuses")),
    ("what time do you close", Consent(answer="something else")),
    ("that all looks right, book it", Consent(answer="agrees")),
    ("the name should be Kim", Consent(answer="something else")),
    ("I'd rather not", Consent(answer="refuses")),
]


def plain_answer(text: str) -> Verdict:
    said = set(meaning.words(text)) - POLITE
    if said and not _asks(text):
        return "yes" if said <= YES else "no" if said <= NO else "other"
    return "other"


def read_consent(exchange: Exchange, request: Request | None = None) -> Verdict:
    text = exchange.english
    if (plain := plain_answer(exchange.text)) != "other" or (
        plain := plain_answer(text)
    ) != "other":
        return plain
    if _asks(text) or (request and _has_other_details(exchange, request)):
        return "other"
    answer = exchange.model.ask(
        Consent,
        instruction="A customer was asked “Shall I go ahead?”. Say what their answer does. An "
        "answer that changes a detail or sets a condition is something else.",
        examples=EXAMPLES,
        text=text[:400],
        max_tokens=20,
    ).answer
    if not exchange.setting.hosted and _reads_as_no(text):
        return "no"
    if answer == "agrees":
        return "yes" if exchange.setting.hosted or _reads_as_yes(text) else "other"
    return "no" if answer == "refuses" else "other"


def _asks(text: str) -> bool:
    """Speech comes without question marks: "is that correct" is no yes, though "do it" is."""
    opening = text.lower().lstrip()
    if opening.startswith("do ") and not opening.startswith(("do i ", "do you ", "do we ")):
        return "?" in text
    return meaning.is_question(text) or opening.startswith("you sure")


def _has_other_details(exchange: Exchange, request: Request) -> bool:
    setting, text = exchange.setting, exchange.english
    tool = setting.tool(request.name)
    parameters = {one.name: one for one in tool.parameters} if tool else {}
    for name, value in typed_details(setting, text, list(parameters.values())).items():
        if not same_value(parameters[name], value, request.arguments.get(name, ""), setting.today):
            return True
    days = {found.value for found in dates_in(text, setting.today, day_first=setting.day_first)}
    agreed = request.arguments.values()
    return bool(unsupported(text, agreed) or days.difference(agreed))


def _reads_as_no(text: str) -> bool:
    if YES.intersection(meaning.words(text)[:1]):
        return False
    agreeing = max(LIKE_AGREEING, meaning.best([text], AGREEMENTS))
    return meaning.best([text], SECOND_THOUGHTS) > agreeing


def _reads_as_yes(text: str) -> bool:
    """A small model says "agrees" too readily to be the only judge."""
    opens_with_yes = bool(YES.intersection(meaning.words(text)[:2]))
    alike = opens_with_yes or meaning.best([text], AGREEMENTS) >= LIKE_AGREEING
    alike = alike and meaning.best([text], SECOND_THOUGHTS) < PLAINLY_ALIKE
    return alike and not DOUBT.search(text.replace("’", "'"))
