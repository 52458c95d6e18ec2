"""Everything that one reply is made from, and the reply as it grows."""

from dataclasses import dataclass, field
from datetime import date
from uuid import UUID

from builder.agents.runtime.dialogue.state import Component, Request, Said, State, ToolCall
from builder.agents.shapes.config import Config
from builder.agents.shapes.tools import Tool
from studio.engines.providers.calling import caller_for
from studio.engines.session import ModelSession


@dataclass(frozen=True)
class Setting:
    """What stays the same throughout a conversation."""

    config: Config
    model: ModelSession
    today: date
    live: bool = False
    day_first: bool = False  # Whether 3/4 is in April.
    conversation: UUID | None = None

    @property
    def hosted(self) -> bool:
        return caller_for(self.model.engine) is not None

    def tool(self, name: str | None) -> Tool | None:
        return next((tool for tool in self.config.tools if tool.name == name), None)


@dataclass
class Exchange:
    setting: Setting
    state: State
    history: list[Said]  # It ends with the message that is being answered.
    text: str = ""
    english: str = ""  # The same message, for the parts of the runtime that read only English.
    consent: Request | None = None  # What the customer has just agreed to. It is good once.
    refused: bool = False  # The message opens with a no to what was read back.
    sentences: list[str] = field(default_factory=list)
    worded: bool = False  # The model wrote the reply, already in the customer's language.
    calls: list[ToolCall] = field(default_factory=list)
    components: list[Component] = field(default_factory=list)
    specialist: str = ""

    @property
    def config(self) -> Config:
        return self.setting.config

    @property
    def model(self) -> ModelSession:
        return self.setting.model

    @property
    def log(self) -> list[ToolCall]:
        """Every call of the conversation so far."""
        return [call for said in self.history for call in said.tool_calls] + self.calls

    def say(self, sentence: str) -> None:
        if sentence and sentence not in self.sentences:
            self.sentences.append(sentence)

    def show(self, component: Component) -> None:
        """Only what the author switched on. The words of a reply never depend on it."""
        if self.config.type != "voice" and component["type"] in self.config.capabilities.components:
            self.components.append(component)
