"""The details that a procedure needs, gathered from wherever the customer gave them."""

import re

from builder.agents.planning.language.meaning import stems
from builder.agents.runtime.dialogue import consent
from builder.agents.runtime.dialogue.exchange import Exchange
from builder.agents.runtime.dialogue.guided import accounts, details, names
from builder.agents.runtime.dialogue.guided.intake import is_an_intake
from builder.agents.runtime.dialogue.guided.spotting import CONTACT
from builder.agents.runtime.dialogue.guided.work import parameters_of
from builder.agents.runtime.dialogue.state import Task
from builder.agents.shapes.procedures import Procedure
from builder.agents.shapes.tools import Parameter, Tool
from builder.agents.tools.matching import fold, spoken

EARLIER = 10  # Messages that are searched for a name or an address.
ADDING = re.compile(
    r"^.{0,30}?\b(?:add|mention|note|say|tell them|let them know)\b(?: that| in)?:? ", re.IGNORECASE
)
ANOTHER = re.compile(r"\b(?:another|different|other)\b(?! [$£€\d])", re.IGNORECASE)
WRONG = re.compile(r"\b(?:wrong|incorrect|not right|mistake|typo|misspel\w+|change)\b", re.I)


def from_request(exchange: Exchange, procedure: Procedure, text: str, own_words: str) -> None:
    setting, known = exchange.setting, exchange.state.details
    parameters = parameters_of(exchange, procedure)
    found = details.typed_details(setting, text, parameters)
    known |= _given_earlier(exchange, parameters) | known | found
    expected = " ".join([procedure.name, procedure.when, *found.values()])
    told = [one for one in parameters if accounts.is_an_account(one)]
    if told and not any(one.name in found for one in told):
        main = max(told, key=lambda one: (one.required, accounts.is_a_message(one)))
        # In a message, or sent with an address, the request itself counts.
        signed = any(one.type in CONTACT and one.name in found for one in parameters)
        whole = accounts.is_a_message(main) or (signed and main.required)
        usual = "" if whole else f"{procedure.name} {procedure.when}"
        if account := details.account(setting, own_words, parameters, usual):
            known[main.name] = account
    wanted = [one for one in parameters if one.required and one.name not in known]
    known |= details.worded_details(setting, text, wanted, expected)


def from_answer(exchange: Exchange, procedure: Procedure) -> dict[str, str]:
    """What the message adds to the procedure in hand, or corrects in it."""
    setting, state, text = exchange.setting, exchange.state, exchange.english
    parameters, asked = parameters_of(exchange, procedure), asked_for(exchange, procedure)
    found = details.typed_details(setting, text, parameters, asked.name if asked else "")
    told = [one.name for one in parameters if accounts.is_an_account(one)]
    if asked and asked.name in told and asked.name not in found:
        account = details.account(setting, exchange.text, parameters)
        if account and consent.plain_answer(text) == "other":
            # An address or a day that a message mentions does not replace the customer's own.
            found = {name: value for name, value in found.items() if name not in state.details}
            new = [one for one in parameters if one.name in found]
            found[asked.name] = details.account(setting, exchange.text, new) or account
    elif told and state.task and not asked and (adding := ADDING.match(exchange.text)):
        earlier = state.details.get(told[0], "")
        earlier += "." if earlier[-1:].isalnum() else ""
        found = found or {told[0]: f"{earlier} {exchange.text[adding.end() :].rstrip('?')}".strip()}
    elif told and found and asked and not {*found, *state.details}.intersection(told):
        usual = " ".join([procedure.name, procedure.when])
        found[told[0]] = details.account(setting, exchange.text, parameters, usual)
    known = {name: fold(value) for name, value in state.details.items()}
    return {name: it for name, it in found.items() if fold(it) not in ("", known.get(name))}


def asked_for(exchange: Exchange, procedure: Procedure) -> Parameter | None:
    asking = exchange.state.task.asking if exchange.state.task else ""
    return next((one for one in parameters_of(exchange, procedure) if one.name == asking), None)


def called_wrong(exchange: Exchange, procedure: Procedure) -> list[str]:
    """ "The email is wrong" names a detail, and gives no other in its place."""
    said = stems(exchange.english) if WRONG.search(exchange.english) else frozenset()
    given = [one.name for one in parameters_of(exchange, procedure)]
    return [name for name in given if name in exchange.state.details and stems(spoken(name)) & said]


def worth_asking(task: Task, tool: Tool, given: dict[str, str]) -> list[Parameter]:
    """A table may require neither, but an enquiry is no use without a sender and a subject."""
    if not is_an_intake(tool):
        return []
    contacts = [one for one in tool.parameters if one.type in CONTACT]
    senders = [one for one in tool.parameters if names.is_a_name(one)]
    told = [one for one in tool.parameters if accounts.is_an_account(one)]
    has_subject = bool(given.keys() - {one.name for one in [*senders, *contacts]})
    groups = [senders, contacts, [] if has_subject else told]
    open_groups = [group for group in groups if all(one.name not in given for one in group)]
    return [one for group in open_groups for one in group if one.name not in task.skipped][:1]


def forget_stale(exchange: Exchange, parameters: list[Parameter]) -> None:
    """ "Cancel it" means the order just looked up; "cancel another" does not."""
    another = ANOTHER.search(exchange.english)
    for one in parameters:
        if not (_is_personal(one) or (one.type == "reference" and not another)):
            exchange.state.details.pop(one.name, None)


def _is_personal(parameter: Parameter) -> bool:
    return parameter.type in CONTACT or names.is_a_name(parameter)


def _given_earlier(exchange: Exchange, parameters: list[Parameter]) -> dict[str, str]:
    personal = [one for one in parameters if _is_personal(one)]
    said = [one.text for one in exchange.history[:-1] if one.speaker == "customer"]
    # Long digits that another tool has taken are its reference, and no phone number.
    taken = {value for call in exchange.log for value in call.arguments.values()}
    found: dict[str, str] = {}
    for text in said[-EARLIER:] if personal else []:
        found |= details.typed_details(exchange.setting, text, personal)
    return {name: it for name, it in found.items() if not (it.isdigit() and it in taken)}
