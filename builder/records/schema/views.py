from __future__ import annotations

import dataclasses
from collections.abc import Callable
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from builder.records.schema import Field, Table

Settings = dict[str, Any]  # `where`, `sorts` and `columns`, shaped as in `plan.views`.


@dataclass(eq=False)
class View:
    id: int
    table: Table = dataclasses.field(repr=False)
    type: str
    name: str
    group_by: Field | None = None  # A kanban's columns, or a calendar's date.
    settings: Settings = dataclasses.field(default_factory=dict)  # Holding Field objects.


def with_fields(settings: Any, convert: Callable[[Any], Any]) -> Any:
    """A copy that names its fields another way. An entry whose field gives None is left out."""
    if isinstance(settings, list):
        entries = (with_fields(entry, convert) for entry in settings)
        return [entry for entry in entries if entry is not None]
    if not isinstance(settings, dict):
        return settings
    if "field" not in settings:
        return {name: with_fields(part, convert) for name, part in settings.items()}
    field = convert(settings["field"])
    return None if field is None else settings | {"field": field}
