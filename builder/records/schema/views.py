from __future__ import annotations

import dataclasses
from dataclasses import dataclass
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from builder.records.schema import Field, Table


@dataclass(eq=False)
class View:
    id: int
    table: Table = dataclasses.field(repr=False)
    type: str
    name: str
    group_by: Field | None = None
