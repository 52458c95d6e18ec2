"""A tool that is answered by a workspace's table. Parts are named by id, so renaming is safe."""

from typing import Literal, Self
from uuid import UUID

from pydantic import Field, model_validator

from builder.agents.shapes.base import Key, Shape, Text

RECORD_NUMBER = 0  # In place of a field's id: the record's own.

Action = Literal["find", "create", "update"]


class ToolColumn(Shape):
    """A chosen field, and the name of the input or result that stands for it."""

    field: int
    name: Key | None = None  # Saving gives it one, from the field's label.


class FixedValue(Shape):
    """A value that the author sets. It is a template: `{name}` is an input."""

    field: int
    value: Text


class Owner(Shape):
    """Where a record says whose it is: in `field`, of the record that `link` leads to if given."""

    field: int
    link: int | None = None


class TablePlace(Shape):
    workspace: UUID
    table: int


class TableConnection(TablePlace):
    kind: Literal["table"] = "table"
    action: Action
    # Which records can be found or updated. "public" only finds; "all" is for background agents.
    whose: Literal["own", "public", "all"] = "own"
    owner: Owner | None = None
    match: list[ToolColumn] = Field(default=[], max_length=12)  # Inputs that pick the records.
    write: list[ToolColumn] = Field(default=[], max_length=12)  # Inputs that are saved.
    # Inputs for the record that `owner.link` leads to, saved only if that has to be made.
    contact: list[ToolColumn] = Field(default=[], max_length=12)
    fixed: list[FixedValue] = Field(default=[], max_length=12)
    show: list[ToolColumn] = Field(default=[], max_length=12)
    message: Text = ""  # A template of inputs and results, in place of the usual sentence.

    @model_validator(mode="after")
    def _makes_sense(self) -> Self:
        writes = self.write or self.contact or self.fixed
        if self.action == "find" and (writes or not self.show):
            raise ValueError("a tool that finds needs a field to show, and saves nothing")
        if self.action != "find" and not writes:
            raise ValueError("choose at least one field to save")
        if self.action == "create" and (self.match or self.whose != "own"):
            raise ValueError("a tool that creates picks no records, so it has no match or whose")
        if self.action == "update" and self.whose == "public":
            raise ValueError("a public tool can only find")
        if self.action == "update" and self.whose == "all" and not self.match:
            raise ValueError("choose a field that says which record to update")
        if self.action != "create" and self.whose == "own" and self.owner is None:
            raise ValueError("choose the field that says whose a record is")
        if self.contact and not (self.action == "create" and self.owner and self.owner.link):
            raise ValueError("a contact's details are saved only on creating, through the link")
        return self

    @property
    def inputs(self) -> list[ToolColumn]:
        return [*self.match, *self.contact, *self.write]


class RecordEvent(TablePlace):
    """What starts a background agent."""

    created: bool = True
    updated: bool = False
    fields: list[int] = Field(default=[], max_length=50)  # An update counts if one changes.

    @model_validator(mode="after")
    def _can_happen(self) -> Self:
        if not (self.created or self.updated):
            raise ValueError("choose new records, changed records or both")
        return self
