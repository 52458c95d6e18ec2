"""What the designer is given, and what it hands back."""

from typing import Protocol

from pydantic import BaseModel

from builder.agents.shapes.base import AgentType
from builder.agents.shapes.capabilities import Identity
from builder.agents.shapes.overview import Overview
from builder.agents.shapes.procedures import Procedure
from builder.agents.shapes.tools import ToolContract
from studio.questions import Answered


class Reference(BaseModel):
    """An attached text, or what was read in a picture. It describes the business, not our work."""

    name: str
    text: str


class Brief(BaseModel):
    type: AgentType
    text: str
    notes: list[str] = []  # Free text sent before there was an overview, oldest first.
    answers: list[Answered] = []
    references: list[Reference] = []
    rounds: int = 0  # Question forms already asked.


class Example(BaseModel):
    """Another agent or a template. It may lend a shape, and never a rule or a fact."""

    name: str
    description: str = ""
    procedures: list[Procedure] = []
    tools: list[ToolContract] = []


class SavedTool(ToolContract):
    id: int


class Research(BaseModel):
    examples: list[Example] = []  # The nearest first.
    saved_tools: list[SavedTool] = []
    identity: Identity | None = None  # The organisation's own setting, if it has one.
    findings: str = ""  # From the web.


class Revision(BaseModel):
    """With no overview, nothing changes, and `reply` is the whole answer."""

    overview: Overview | None = None
    reply: str = ""


class Progress(Protocol):
    def note(self, text: str) -> None:
        """Tell the author, in plain words, what is being done."""

    def show(self, overview: Overview) -> None:
        """The overview so far."""
