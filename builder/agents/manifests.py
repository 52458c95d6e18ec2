"""What every agent can have without a tool of its own: actions, settings and reply components."""

from dataclasses import dataclass
from typing import Any

from builder.agents.shapes.base import AGENT_TYPES, AgentType

TALKING: tuple[AgentType, ...] = ("voice", "chat")


@dataclass(frozen=True)
class Manifest:
    name: str
    label: str
    description: str
    types: tuple[AgentType, ...]  # The agents that can have it.
    inputs: dict[str, Any] | None = None  # A JSON Schema.
    emits: str = ""  # What the customer's use of a component sends back.


def _object(required: list[str], **properties: Any) -> dict[str, Any]:
    return {"type": "object", "properties": properties, "required": required}


def _list_of(item: dict[str, Any]) -> dict[str, Any]:
    return {"type": "array", "items": item}


TEXT = {"type": "string"}

BUILT_IN_TOOLS = (
    Manifest(
        "end_session",
        "ending or handing over",
        "Ends the conversation. To hand over to a person, session_escalated is true and "
        "params.summary says what has happened so far. The receiving system does the routing.",
        TALKING,
        _object(
            ["reason"],
            reason=TEXT,
            session_escalated={"type": "boolean"},
            params=_object([], summary=TEXT) | {"additionalProperties": TEXT},
        ),
    ),
    Manifest(
        "consult",
        "consulting someone outside",
        "Puts a question to the person named in the consult setting, while the agent keeps the "
        "conversation. It is not a handover.",
        TALKING,
        _object(["question"], question=TEXT),
    ),
)

CAPABILITIES = (
    Manifest("greeting", "greeting", "The first thing that the agent says.", TALKING),
    Manifest("ending", "ending", "What the agent says when the customer is done.", TALKING),
    Manifest("summary", "summary", "A short account of the conversation at its end.", TALKING),
    Manifest("tone", "tone", "How the agent sounds, in the author's words.", AGENT_TYPES),
    Manifest("language", "language", "Left empty, it is the customer's.", AGENT_TYPES),
    Manifest(
        "identity",
        "identity check",
        "The customer proves who they are with a passkey, or the embedding site vouches for them "
        "with a signed token. No tool that requires verification runs before that, and enrolling "
        "is not verifying. A person can be reached without it.",
        (*TALKING, "copilot"),
    ),
    Manifest(
        "handoff",
        "handover to a person",
        "Passes the conversation to a person with a summary, when the customer asks or a listed "
        "situation arises. It is null only if the author ruled it out.",
        TALKING,
    ),
    Manifest("consult", "outside consultation", "Whom the agent may ask, and when.", TALKING),
    Manifest("components", "reply components", "Which ones replies may use.", ("chat",)),
    Manifest(
        "voice",
        "voice technology",
        "One live speech model, or speech recognition, a text model and speech synthesis in turn.",
        ("voice", "translation"),
    ),
    Manifest(
        "copilot",
        "help for the rep",
        "Suggestions beside a live transcript, and a drafted wrap-up.",
        ("copilot",),
    ),
    Manifest(
        "translation",
        "translation",
        "Two directions, each with its stages, and the terms that are never translated.",
        ("translation",),
    ),
    Manifest(
        "trigger",
        "trigger",
        "A webhook, a schedule or a table's records. It starts nothing until the author activates "
        "the agent.",
        ("background",),
    ),
)

COMPONENTS_VERSION = 1
COMPONENTS = (
    Manifest(
        "quick_replies",
        "quick replies",
        "Buttons that each stand for a short answer.",
        ("chat",),
        _object(["options"], options=_list_of(TEXT)),
        "The chosen option, as the customer's message.",
    ),
    Manifest(
        "card",
        "card",
        "One thing that was looked up, such as an order, with its details.",
        ("chat",),
        _object(
            ["title", "fields"],
            title=TEXT,
            fields=_list_of(_object(["label", "value"], label=TEXT, value=TEXT)),
        ),
    ),
    Manifest(
        "list",
        "list",
        "Several things to read or to choose from.",
        ("chat",),
        _object(["title", "items"], title=TEXT, items=_list_of(TEXT)),
        "The chosen item, as the customer's message.",
    ),
    Manifest(
        "form",
        "form",
        "Several details asked for at once.",
        ("chat",),
        _object(
            ["title", "fields"],
            title=TEXT,
            fields=_list_of(
                _object(["name", "label"], name=TEXT, label=TEXT, type=TEXT, options=_list_of(TEXT))
            ),
        ),
        "One message, with a “label: value” line for each field.",
    ),
)


def offered(manifests: tuple[Manifest, ...], agent_type: str) -> list[Manifest]:
    return [each for each in manifests if agent_type in each.types]
