"""The author's edits. Each takes a plan and returns an `Edited`, or raises `Invalid`.

The plan that is passed in is never changed. An item is named by its place in its list, and
`None` for a place adds a new one. A refusal's details say which input caused it.
"""

from builder.workspaces.card.edits.fields import move_field, remove_field, save_field
from builder.workspaces.card.edits.links import remove_link, save_link
from builder.workspaces.card.edits.revision import Edited
from builder.workspaces.card.edits.rows import remove_row, save_row
from builder.workspaces.card.edits.rules import remove_rule, save_rule
from builder.workspaces.card.edits.tables import remove_table, save_table, save_workspace

__all__ = [
    "Edited",
    "move_field",
    "remove_field",
    "remove_link",
    "remove_row",
    "remove_rule",
    "remove_table",
    "save_field",
    "save_link",
    "save_row",
    "save_rule",
    "save_table",
    "save_workspace",
]
