"""A draft's content: all that the runtime needs."""

from pydantic import Field

from builder.agents.shapes.base import AgentType, Line, LongText, Shape, Text
from builder.agents.shapes.capabilities import Capabilities
from builder.agents.shapes.procedures import Node, Procedure, Specialist
from builder.agents.shapes.tools import Tool


class Passage(Shape):
    """A part of an attached reference, to answer from."""

    source: Line
    heading: Line = ""
    text: Text


class Config(Shape):
    type: AgentType
    name: Line
    prompt: LongText = ""
    procedures: list[Procedure] = Field(default=[], max_length=30)
    specialists: list[Specialist] = Field(default=[], max_length=10)
    nodes: list[Node] = Field(default=[], max_length=30)
    tools: list[Tool] = Field(default=[], max_length=40)
    capabilities: Capabilities = Capabilities()
    rules: list[Text] = Field(default=[], max_length=200)
    facts: list[Text] = Field(default=[], max_length=200)
    knowledge: list[Passage] = Field(default=[], max_length=2_000)
