"""The business work that an agent does."""

from typing import Literal

from pydantic import Field

from builder.agents.shapes.base import Key, Line, Shape, Text


class Step(Shape):
    text: Text
    tool: Key | None = None


class Procedure(Shape):
    key: Key
    name: Line
    when: Text  # What the customer wants, for this procedure to apply.
    phrases: list[Line] = Field(default=[], max_length=10)  # How a customer might put it.
    steps: list[Step] = Field(min_length=1, max_length=30)
    specialist: Key | None = None


class Specialist(Shape):
    """Takes over the conversation for the procedures that name it."""

    key: Key
    name: Line
    instructions: Text = ""


class Node(Shape):
    """One step of a background agent. Nodes run in order, and share named values."""

    key: Key
    type: Literal["extract", "classify", "write", "tool"]
    text: Text  # What it does.
    procedure: Key | None = None
    outputs: list[Key] = Field(default=[], max_length=12)  # The values that it sets.
    options: list[Line] = Field(default=[], max_length=30)  # For `classify`.
    tool: Key | None = None  # Its arguments are the values of the same names.
    only_if: dict[Key, Line] = {}
