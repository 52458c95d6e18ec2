"""An agent's tests. A case says what should happen, and has no place for a result."""

from pydantic import Field

from builder.agents.shapes.base import Key, Line, LongText, Shape, Text


class ExpectedCall(Shape):
    tool: Key
    arguments: dict[Key, Text] = {}  # Those that matter.


class Expectations(Shape):
    """What code can check."""

    calls: list[ExpectedCall] = Field(default=[], max_length=20)  # Each must have run.
    never_calls: list[Key] = Field(default=[], max_length=20)  # None may have run.
    escalates: bool | None = None
    says: list[Line] = Field(default=[], max_length=20)  # Facts that the replies must hold.
    values: dict[Key, Line] = {}  # What a background run must have found.


class Case(Shape):
    key: Key
    title: Line
    requirement: Text  # The part of the design that it is there to prove.
    goal: Text  # The outcome, in words.
    procedure: Key | None = None
    verified: bool = False  # Whether the customer has proved who they are.
    verified_as: Line = ""  # Whose records they reach. Empty: nobody real.
    # Scripted: what the customer says, in order. With no lines, a model plays the `situation`.
    lines: list[Text] = Field(default=[], max_length=20)
    situation: Text = ""
    outgoing: bool = False  # For a translation: the lines are the rep's.
    input: LongText = ""  # For a background agent.
    expect: Expectations = Expectations()
