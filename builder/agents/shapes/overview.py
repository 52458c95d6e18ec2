"""The overview: what the designer proposes and the author approves. Nothing runs it."""

from typing import Literal, Self

from pydantic import Field, model_validator

from builder.agents.shapes.base import Line, Shape, Text
from builder.agents.shapes.capabilities import Capabilities
from builder.agents.shapes.cases import Case
from builder.agents.shapes.procedures import Node, Procedure, Specialist
from builder.agents.shapes.tables import TableConnection
from builder.agents.shapes.tools import Sample, ToolContract


class PlannedTool(ToolContract):
    source: Literal["sample", "placeholder", "saved", "table"] = "sample"
    saved_id: int | None = None
    table: TableConnection | None = None
    sample: Sample | None = None  # The build makes one if there is none.

    @model_validator(mode="after")
    def _has_its_table(self) -> Self:
        if (self.source == "table") != (self.table is not None):
            raise ValueError('`table` goes with the source "table", and with no other')
        return self


class Overview(Shape):
    title: Line = ""
    description: Text = ""
    procedures: list[Procedure] = Field(default=[], max_length=30)
    specialists: list[Specialist] = Field(default=[], max_length=10)
    nodes: list[Node] = Field(default=[], max_length=30)
    tools: list[PlannedTool] = Field(default=[], max_length=40)
    capabilities: Capabilities = Capabilities()
    rules: list[Text] = Field(default=[], max_length=200)  # In the author's words.
    facts: list[Text] = Field(default=[], max_length=200)  # Likewise: hours, prices, addresses.
    deferred: list[Text] = Field(default=[], max_length=30)  # With what is assumed meanwhile.
    tests: list[Case] = Field(default=[], max_length=60)
