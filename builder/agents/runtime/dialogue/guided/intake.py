"""Procedures that take down an enquiry or a booking from someone new, and when they apply."""

import re

from builder.agents.planning.language.meaning import stems
from builder.agents.runtime.dialogue import meaning
from builder.agents.runtime.dialogue.exchange import Exchange
from builder.agents.runtime.dialogue.guided import accounts, details, knowledge
from builder.agents.runtime.dialogue.guided.spotting import CONTACT
from builder.agents.runtime.dialogue.guided.topics import CLEAR, CLOSE, FAIR, RELATED, Intent
from builder.agents.runtime.dialogue.guided.work import details_used, parameters_of, with_tools
from builder.agents.shapes.procedures import Procedure
from builder.agents.shapes.tools import Tool

# "The message: …" labels a detail, which a booking may have too.
ENQUIRING = re.compile(
    r"[ei]nquir|(?<!the )\bmessage|\bin touch|\b(?:get back to|contact) (?:me|us)", re.I
)
ASKS_TO_KNOW = re.compile(r"\b(?:know|tell me|find out|prices?|costs?|hours)\b", re.I)


def is_an_intake(tool: Tool) -> bool:
    """It takes down something new from someone who need not be a customer yet."""
    about_a_record = any(one.type == "reference" and one.required for one in tool.parameters)
    reachable = any(one.type in CONTACT for one in tool.parameters)
    return tool.changes_something and reachable and not about_a_record


def inbox_of(exchange: Exchange) -> Procedure | None:
    """The procedure that takes a message, and so has a use for what nothing else does."""
    fitting = [
        procedure
        for procedure in _intakes(exchange)
        for parameters in [parameters_of(exchange, procedure)]
        if any(map(accounts.is_an_account, parameters))
        and not any(one.required and one.type in ("date", "time", "number") for one in parameters)
    ]
    general = [
        one
        for one in fitting
        if ENQUIRING.search(one.name)
        or any(map(accounts.is_a_message, parameters_of(exchange, one)))
    ]
    only_work = len(with_tools(exchange)) == 1
    return next(iter(general or (fitting if only_work else [])), None)


def chosen(exchange: Exchange, works: list[Intent]) -> Intent | None:
    """Whoever leaves an address wants something taken down, unless they clearly want more."""
    intakes, inbox, tooled = _intakes(exchange), inbox_of(exchange), with_tools(exchange)
    fitting = [one for one in works if one.procedure in intakes]
    if not fitting:
        return None
    if inbox and ENQUIRING.search(exchange.english):
        return Intent("procedure", CLEAR, inbox)
    top = works[0]
    if (
        top.procedure in tooled
        and top.procedure not in intakes
        and top.score >= (FAIR if details_used(exchange, top.procedure) else CLEAR)
    ):
        return None
    if not inbox and intakes != tooled and fitting[0].score < RELATED - CLOSE:
        return None
    # Without a fair likeness, a day or an hour tells a booking from an enquiry.
    least = fitting[0].score - 2 * CLOSE if fitting[0].score >= FAIR else -1
    close = [one for one in fitting if one.score >= least]
    return max(
        close, key=lambda one: (_how_complete(exchange, one), least < 0 and one.procedure == inbox)
    )


def is_for_the_inbox(exchange: Exchange, fact: Intent) -> bool:
    """An agent that does nothing but take enquiries takes whatever is not a question for it."""
    text = exchange.english
    if not inbox_of(exchange) or len(with_tools(exchange)) > 1:
        return False
    if meaning.is_question(text):
        return fact.score < knowledge.CERTAIN and bool(knowledge.REQUEST.search(text))
    return fact.score < CLEAR and len(stems(text) - accounts.PADDING) > 1


def is_an_unplaced_request(exchange: Exchange, work: Intent, fact: Intent) -> bool:
    """Where all its work is taking things down, a wish that fits nothing is still a lead."""
    text = exchange.english.replace("’", "'")
    if not inbox_of(exchange) or _intakes(exchange) != with_tools(exchange):
        return False
    wishes = bool(knowledge.REQUEST.search(text)) and not meaning.is_question(text)
    says_what = len(stems(text) - accounts.PADDING) > 1 and not ASKS_TO_KNOW.search(text)
    return wishes and says_what and work.score < FAIR and fact.score < CLEAR


def _intakes(exchange: Exchange) -> list[Procedure]:
    tools = {tool.name for tool in exchange.config.tools if is_an_intake(tool)}
    return [one for one in with_tools(exchange) if any(s.tool in tools for s in one.steps)]


def _how_complete(exchange: Exchange, intent: Intent) -> int:
    parameters = parameters_of(exchange, intent.procedure) if intent.procedure else []
    given = details.typed_details(exchange.setting, exchange.english, parameters)
    needed = [one for one in parameters if one.required and one.type in ("date", "time")]
    return sum(1 if one.name in given else -1 for one in needed)
