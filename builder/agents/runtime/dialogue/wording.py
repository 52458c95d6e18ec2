"""Sentences that code words, because they must be exactly true."""

import re
from datetime import date

from builder.agents.planning.language.sentences import finished
from builder.agents.runtime.dialogue.state import Request, ToolCall
from builder.agents.shapes.config import Config
from builder.agents.shapes.tools import Parameter
from builder.agents.tools.matching import spoken
from builder.agents.tools.samples import MARKS

ISO_DATE = re.compile(r"(?<![\w-])\d{4}-\d\d-\d\d(?![\w-])")
CANNOT_CHECK = "I'm sorry, I couldn't do that just now because of a problem on our side."
TOO_MANY_STEPS = "That is more than I can do in one go. Could we take one thing at a time?"
DO_NOT_KNOW = "I'm sorry, I don't have that information."
ANYTHING_ELSE = "Is there anything else I can help with?"


def greeting(config: Config) -> str:
    return config.capabilities.greeting or "Hello, how can I help?"


def described(request: Request) -> str:
    """ "cancel order (order number: A1001)"."""
    given = request.arguments.items()
    details = ", ".join(f"{spoken(name)}: {value.removesuffix('.')}" for name, value in given)
    return f"{spoken(request.name)} ({details})" if details else spoken(request.name)


def confirmation(request: Request) -> str:
    """A line for each detail, so that a mistake in one is easy to see."""
    given = request.arguments.items()
    details = [finished(f"{spoken(name).capitalize()}: {value}") for name, value in given]
    lines = [f"Just to confirm: {spoken(request.name)}.", *details, "Shall I go ahead?"]
    return ("\n" if details else " ").join(lines)


def verification(config: Config) -> str:
    identity = config.capabilities.identity
    if config.type == "copilot":
        return "Before I go on, I need to verify who you are."
    if identity and identity.method == "signed_token":
        return "I need to verify who you are before I can do that. Please sign in first."
    return "I need to verify who you are before I can do that. Please verify with your passkey."


def outcome(call: ToolCall) -> str:
    """What a tool that ran has answered."""
    if message := call.result.get("message"):
        return finished(str(message))
    if values := shown_values(call):
        return " ".join(finished(f"{label}: {value}") for label, value in values)
    return "That's done." if call.succeeded else "I'm sorry, that didn't work."


def shown_values(call: ToolCall) -> list[tuple[str, str]]:
    return [
        (spoken(name).capitalize(), dates_in_words(str(value)))
        for name, value in call.result.items()
        if name not in (*MARKS, "message") and value not in ("", None)
    ]


def question_for(parameter: Parameter) -> str:
    label = spoken(parameter.name)
    if parameter.description.endswith("?"):
        return parameter.description
    if parameter.options:
        return f"Which {label} is it: {either(parameter.options)}?"
    if parameter.name in ("date", "day", "time"):
        return f"What {label} would you like?"
    if parameter.name in ("message", "note", "enquiry", "inquiry"):
        return "What message would you like me to pass on?"
    if parameter.name in ("description", "details", "notes", "summary"):
        return "Could you tell me a little about what you need?"
    return f"Could you tell me {named(parameter)}?"


def named(parameter: Parameter) -> str:
    label = spoken(parameter.name).removeprefix("customer ").removeprefix("caller ")
    names = ("name", "full name", "first name", "last name")
    personal = parameter.type in ("email", "phone") or label in names
    label = {"email": "email address", "phone": "phone number"}.get(label, label)
    return f"{'your' if personal else 'the'} {label}"


def either(things: list[str], joint: str = "or") -> str:
    return f"{', '.join(things[:-1])} {joint} {things[-1]}" if len(things) > 1 else "".join(things)


def dates_in_words(text: str) -> str:
    def in_words(found: re.Match[str]) -> str:
        try:
            day = date.fromisoformat(found[0])
        except ValueError:
            return found[0]
        return f"{day:%A} {day.day} {day:%B %Y}"

    return ISO_DATE.sub(in_words, text)
