"""What an archive says of itself. Archives outlive releases, so changes must read old ones."""

from datetime import datetime
from typing import Annotated, Literal

from pydantic import BaseModel, Field

FORMAT = 1

# These reach SQL, so their letters are checked.
Name = Annotated[str, Field(pattern=r"^\w+$")]
Type = Literal["bigint", "boolean", "date", "text", "timestamp with time zone"]


class Part(BaseModel):
    entry: str
    size: int
    sha256: str


class Link(BaseModel):
    table: Name
    on_delete: Literal["CASCADE", "SET NULL"]


class Column(BaseModel):
    name: Name
    type: Type
    required: bool
    default: Literal["FALSE"] | None = None
    link: Link | None = None


class Index(BaseModel):
    name: Name
    columns: list[Name]
    where: Name | None = None


class Shape(BaseModel):
    """A record table as it stood. No migration makes it, and a later release might differently."""

    columns: list[Column]
    key: list[Name]
    indexes: list[Index]


class Table(BaseModel):
    name: Name
    columns: list[Name]
    rows: int
    last_id: int | None  # Given out, which may be above every row's.
    part: Part
    shape: Shape | None = None  # None for a model's table.


class Label(BaseModel):
    """The part of a manifest that every format has."""

    format: int
    release: str


class Manifest(Label):
    made_at: datetime
    migrations: list[tuple[str, str]]
    tables: list[Table]
    files: dict[str, Part]
    secret_key: Part
