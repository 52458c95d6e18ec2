"""One call of a tool on its table."""

from dataclasses import dataclass, field
from datetime import date

from builder.agents.shapes.tables import TableConnection
from builder.records.schema import Table


@dataclass
class Visit:
    name: str  # The tool's.
    connection: TableConnection
    table: Table
    arguments: dict[str, str]
    subject: str
    today: date
    live: bool
    # In a try-out, the number that the customer was told for a record, by the one it has now.
    told: dict[int, int] = field(default_factory=dict)
