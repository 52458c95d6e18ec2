"""What an agent has built in. These are settings, never procedures."""

from typing import Literal

from pydantic import Field

from builder.agents.shapes.base import Line, Shape, Text
from builder.agents.shapes.tables import RecordEvent

Component = Literal["quick_replies", "card", "list", "form"]


class Identity(Shape):
    method: Literal["passkey", "signed_token"] = "passkey"
    when: Literal["on_demand", "at_start"] = "on_demand"
    enrolment: bool = True


class Handoff(Shape):
    """Passing the conversation to a person, with a summary."""

    when: list[Text] = Field(default=[], max_length=20)  # Besides being asked for one.


class Consult(Shape):
    """Asking someone outside, while the agent keeps the conversation."""

    who: Line
    when: Text = ""


class Service(Shape):
    provider: Line
    model: Line = ""


class VoiceStack(Shape):
    choice: Literal["realtime", "cascaded", "own"]
    speech_to_speech: Service | None = None
    speech_to_text: Service | None = None
    language_model: Service | None = None
    text_to_speech: Service | None = None
    preference: Text = ""  # The author's own platform or restrictions.


class Copilot(Shape):
    suggestions: bool = True
    wrap_up: bool = True


class Stage(Shape):
    type: Literal["recognise", "translate", "speak"]
    instructions: Text = ""


class Direction(Shape):
    source: Line  # A language's name in English.
    target: Line
    stages: list[Stage] = Field(min_length=1, max_length=3)


class Translation(Shape):
    incoming: Direction  # From the customer.
    outgoing: Direction
    keep: list[Line] = Field(default=[], max_length=100)  # Terms that are never translated.


class Trigger(Shape):
    """What starts a background agent, once its author has activated it."""

    type: Literal["webhook", "schedule", "record"] = "webhook"
    schedule: Line = ""  # In cron's notation, in the organisation's time zone.
    record: RecordEvent | None = None


class Capabilities(Shape):
    greeting: Text = ""
    ending: Text = ""
    summary: bool = True
    tone: Text = ""
    language: Line = ""  # Empty: the customer's.
    identity: Identity | None = None
    handoff: Handoff | None = None  # None: the author ruled it out.
    consult: Consult | None = None
    components: list[Component] = []
    voice: VoiceStack | None = None
    copilot: Copilot | None = None
    translation: Translation | None = None
    trigger: Trigger | None = None
