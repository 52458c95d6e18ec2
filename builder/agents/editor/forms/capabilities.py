"""The form for what an agent has built in, which differs by type."""

from dataclasses import replace

from builder.agents.editor import words
from builder.agents.editor.forms.controls import Check, Checks, Control, Lines, Select, Text
from builder.agents.editor.forms.nesting import Filled, Group, Optional, Rows, card, columns, stack
from builder.agents.editor.forms.tables import OnEvent
from builder.agents.shapes.capabilities import Identity
from builder.agents.shapes.config import Config

STYLE = columns(
    Text("tone", "Tone", placeholder="Friendly and brief"),
    Text("language", "Language", placeholder="The customer's"),
)
MANNER = card(
    "Manner",
    Text("greeting", "Greeting", rows=1),
    Text("ending", "Goodbye", rows=1),
    STYLE,
    Check("summary", "Write a summary when the conversation ends"),
)
IDENTITY_CONTROLS = [
    columns(
        Select("method", "Customers prove it with", list(words.IDENTITY_METHODS.items())),
        Select("when", "When", list(words.IDENTITY_MOMENTS.items())),
    ),
    Check("enrolment", "Let customers set up a passkey during the conversation"),
]
IDENTITY = Optional(
    "identity",
    "Check who the customer is",
    IDENTITY_CONTROLS,
    start=Identity().model_dump(),
    help="Guarded tools wait for this check. A person can be reached without it.",
)
OWN_IDENTITY = replace(
    IDENTITY,
    label="Use our own identity check",
    help="Otherwise agents ask for a passkey, and only when a guarded tool needs it.",
)
HANDOFF = Optional(
    "handoff",
    "Hand over to a person",
    [Rows("when", "Also when", row=Text("", "Reason", rows=1), noun="reason")],
    help="Whenever the customer asks, with a summary of the conversation.",
)
CONSULT = Optional(
    "consult",
    "Consult someone outside",
    [Text("who", "Who", required=True), Text("when", "When", rows=1)],
    help="The agent asks them, and keeps the conversation.",
)
COMPONENTS = card(
    "Replies", Checks("components", "Besides text, it may use", list(words.COMPONENTS.items()))
)
COPILOT = Group(
    "copilot",
    "Help for the rep",
    [Check("suggestions", "Suggest what to say"), Check("wrap_up", "Draft the wrap-up")],
    look="card",
)
TRIGGER = Group(
    "trigger",
    "What starts it",
    [
        Select("type", "It runs", list(words.TRIGGERS.items())),
        Text(
            "schedule",
            "Schedule",
            required=True,
            suggestions=list(words.SCHEDULES.items()),
            help="Pick one, or write minute, hour, day, month and weekday, in your "
            "organisation's time zone. “0 9 * * 1-5” is 9:00 on weekdays.",
            shown_for=["schedule"],
        ),
        OnEvent("record", shown_for=["record"]),
    ],
    look="card",
    switch="type",
)


def _service(name: str, label: str) -> Filled:
    fields = columns(Text("provider", "Provider"), Text("model", "Model"))
    return Filled(name, label, [fields], look="boxed")


VOICE = Optional(
    "voice",
    "Choose the voice technology",
    [
        Select("choice", "Approach", list(words.VOICE_STACKS.items())),
        *(_service(name, label) for name, label in words.VOICE_SERVICES.items()),
        Text("preference", "Your own platform or restrictions", rows=1),
    ],
    help="For calls on a phone line. Trying it here uses this browser's microphone and voice.",
)


def _direction(name: str, label: str) -> Group:
    stage = columns(
        Select("type", "Stage", list(words.STAGES.items())),
        Text("instructions", "Instructions", rows=1, placeholder="Instructions, if any"),
    )
    languages = columns(Text("source", "From", required=True), Text("target", "To", required=True))
    stages = Rows("stages", "Stages", row=stage, noun="stage", look="numbered")
    return Group(name, label, [languages, stages], look="card")


TRANSLATION = Group(
    "translation",
    "",
    [
        _direction("incoming", "From the customer"),
        _direction("outgoing", "To the customer"),
        card("Terms", Lines("keep", "Never translate", help="One to a line, up to 100.")),
    ],
)
BY_TYPE: dict[str, list[Control]] = {
    "chat": [MANNER, IDENTITY, HANDOFF, CONSULT, COMPONENTS],
    "voice": [MANNER, IDENTITY, HANDOFF, CONSULT, VOICE],
    "copilot": [COPILOT, card("Manner", STYLE), IDENTITY],
    "translation": [TRANSLATION, card("Manner", Text("tone", "Tone"))],
    "background": [TRIGGER, card("Manner", Text("tone", "Tone"), Text("language", "Language"))],
}


def capabilities(config: Config) -> Group:
    return stack(*BY_TYPE[config.type])
