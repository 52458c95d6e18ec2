from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from builder.records.formulas.expressions import Formula
    from builder.records.schema import Field, Table


@dataclass(eq=False)
class Rule:
    id: int
    table: Table
    name: str
    trigger: str
    action: str
    watched: Field | None = None
    to_value: str | None = None
    target: Table | None = None
    field: Field | None = None
    value: str | None = None
    enabled: bool = True
    only_if: str = ""
    condition: Formula | None = None
    offset_days: int = 0
    hour: int = 0
    link: Field | None = None
    to: str = ""
    subject: str = ""
    body: str = ""
    url: str = ""
