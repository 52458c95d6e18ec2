"""Whether the customer said yes. In doubt, they did not."""

import re
from typing import Literal

from pydantic import BaseModel

from builder.agents.runtime.dialogue import meaning
from builder.agents.runtime.dialogue.exchange import Exchange
from builder.agents.runtime.dialogue.figures import unsupported
from builder.agents.runtime.dialogue.guided.clauses import clauses
from builder.agents.runtime.dialogue.guided.details import typed_details
from builder.agents.runtime.dialogue.state import Request
from builder.agents.tools.arguments import same_value
from builder.agents.tools.moments import dates_in

Verdict = Literal["yes", "no", "other"]

# These only spare the model the plainest answers; it reads all the rest.
YES = frozenset(
    meaning.words(
        "y yes yeah yea yep yup aye sure ok okay correct confirm confirmed ahead sí si oui ja"
    )
)
NO = frozenset(meaning.words("no nope nah don't stop non nein"))
POLITE = frozenset(meaning.words("please thanks thank you go do it that that's is right fine all"))
APPROVING = frozenset(meaning.words("looks sounds good great perfect lovely brilliant cool"))
MAKING = ("add", "create", "book", "take", "make", "send", "submit", "request", "record", "save")
DOUBT = re.compile(r"\?|n't\b|\b(?:no|not|but|if|unless|instead|wait|actually|only)\b", re.I)
NO_DOUBT = re.compile(r"\b(?:no (?:problem|worries)|why not|if you (?:would|could))\b", re.I)
OPENS_WITH_NO = re.compile(r"(?:(?:hm+|um|oh|ah|actually)\W+)*(?:no|nope|nah)[,.!]", re.IGNORECASE)
AGREEMENTS = (
    "Yes, go ahead.", "That's right.", "Sounds good.", "Do it.", "Perfect, thanks.", "Go for it.",
    "Looks good to me.", "That would be great.", "Please do.", "Spot on.", "That works for me.",
    "Go on then.", "Absolutely.", "All correct.", "That's the one.", "Lovely.", "Exactly.",
    "I suppose so.", "Sure thing.", "You got it.",
)  # fmt: skip
SECOND_THOUGHTS = (
    "I'll keep it.", "I'll hold on to it after all.", "Leave it as it is.", "Don't bother.",
    "I've changed my mind.", "Let me think about it.", "I'd rather not.", "Not right now.",
    "Maybe later.", "Never mind.", "Better not.", "Hold off.", "That's wrong.",
    "I need to check with my partner first.",
)  # fmt: skip
LIKE_REFUSING = 0.3
LIKE_AGREEING = 0.45
PLAINLY_ALIKE = 0.6
ALL_BUT_THE_SAME = 0.8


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


def usual_answer(text: str, request: Request | None = None) -> Verdict:
    """A yes or a no in which every clause is all but a usual one, so that no model is needed."""
    if (plain := plain_answer(text)) != "other" or _asks(text):
        return plain
    verb = request.name.split("_")[0] if request else "yes"
    action = {verb, "send", "submit", "book"} if verb in MAKING else {verb}
    verdicts = {_usual_clause(one, action) for one in clauses(NO_DOUBT.sub("ok", text))} - {None}
    return "yes" if verdicts == {"yes"} else "no" if verdicts == {"no"} else "other"


def _usual_clause(clause: str, action: set[str]) -> Verdict | None:
    """None if it is only politeness."""
    said = set(meaning.words(clause)) - POLITE
    if not said and re.match(r"(?i)please\W*$|thank", clause):
        return None
    if not said and re.search(r"(?i)\b(?:fine|right)\b", clause):
        return "yes"
    if said and (said <= NO or said <= YES | APPROVING | action):
        return "no" if said <= NO else "yes"
    agreeing, refusing = (meaning.best([clause], some) for some in (AGREEMENTS, SECOND_THOUGHTS))
    if max(agreeing, refusing) < ALL_BUT_THE_SAME:
        return "other"
    return "no" if refusing >= agreeing else "other" if _has_doubt(clause) else "yes"


def _has_doubt(text: str) -> bool:
    return bool(DOUBT.search(NO_DOUBT.sub("", text.replace("’", "'"))))


def read_consent(exchange: Exchange, request: Request | None = None) -> Verdict:
    text = exchange.english
    if (plain := plain_answer(exchange.text)) != "other" or (
        plain := plain_answer(text)
    ) != "other":
        return plain
    if _asks(text) or (request and _has_other_details(exchange, request)):
        return "other"
    if not exchange.setting.hosted and (usual := usual_answer(text, request)) != "other":
        return usual
    if not exchange.setting.hosted and OPENS_WITH_NO.match(text):
        return "no"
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
    agreeing = max(LIKE_REFUSING, meaning.best([text], AGREEMENTS))
    return not _opens_with_yes(text) and meaning.best([text], SECOND_THOUGHTS) > agreeing


def _reads_as_yes(text: str) -> bool:
    """A small model says "agrees" too readily to be the only judge."""
    agreeing, refusing = (meaning.best([text], some) for some in (AGREEMENTS, SECOND_THOUGHTS))
    alike = _opens_with_yes(text) or agreeing >= max(LIKE_AGREEING, refusing)
    return alike and refusing < PLAINLY_ALIKE and not _has_doubt(text)


def _opens_with_yes(text: str) -> bool:
    first = "".join(clauses(text)[:1])
    return bool(YES.intersection(meaning.words(text)[:2])) or _usual_clause(first, set()) == "yes"
