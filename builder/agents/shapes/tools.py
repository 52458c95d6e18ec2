"""Tools: what an agent can look up or change, and the guards on each."""

from decimal import Decimal
from typing import Literal

from pydantic import Field

from builder.agents.shapes.base import Key, Line, Shape, Text
from builder.agents.shapes.http import Http
from builder.agents.shapes.tables import TableConnection

Values = dict[Key, Text]


class Parameter(Shape):
    name: Key
    description: Line = ""
    type: Literal["text", "reference", "number", "date", "time", "email", "phone", "choice"] = (
        "text"
    )
    required: bool = True
    options: list[Line] = Field(default=[], max_length=50)  # For a choice.
    minimum: Decimal | None = None
    maximum: Decimal | None = None


class Outcome(Shape):
    """One answer of a sample tool.

    Values are templates: `{order_number}` echoes an argument, and `{today+3}` is a date.
    """

    name: Line
    when: Values = {}  # Arguments that must match, whatever their case, spaces and hyphens.
    ok: bool = True  # False for "not found", "too late" and the like.
    result: Values  # Its `message` says the outcome to the customer.
    example: Values  # Arguments that lead here. The build really runs them.
    # Kept for the conversation, and laid over later results for the same reference.
    remember: Values = {}


class Sample(Shape):
    """Made-up data in place of a real system. The first scenario that matches is used."""

    kind: Literal["sample"] = "sample"
    scenarios: list[Outcome] = Field(default=[], max_length=20)
    fallback: Outcome
    guide: Text = ""


class Placeholder(Shape):
    """Fails whenever it is called, until it is connected."""

    kind: Literal["placeholder"] = "placeholder"


class Saved(Shape):
    """Runs as the tool in the organisation's library does."""

    kind: Literal["saved"] = "saved"
    tool_id: int


Connection = Sample | Placeholder | Saved | Http | TableConnection


class ToolContract(Shape):
    name: Key
    description: Text
    parameters: list[Parameter] = Field(default=[], max_length=12)
    requires_verification: bool = False
    changes_something: bool = False  # The customer confirms before it runs.


class Tool(ToolContract):
    connection: Connection = Field(discriminator="kind")
