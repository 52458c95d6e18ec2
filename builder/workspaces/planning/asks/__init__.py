"""Every question that the planner puts to a model. Callers check the answers before using them.

Instructions and examples never vary, so that engines can cache them, and they are short, because
a small local model reads slowly.
"""

from builder.workspaces.planning.asks.fields import choices, columns, formula, kinds, samples
from builder.workspaces.planning.asks.languages import in_english, translate
from builder.workspaces.planning.asks.reading import (
    columns_in,
    edit,
    name_table,
    read_listing,
    rule_parts,
    tables_asked_for,
)
from builder.workspaces.planning.asks.tables import (
    Business,
    descriptions,
    parents,
    roles,
    tables_for_goal,
)

__all__ = [
    "Business",
    "choices",
    "columns",
    "columns_in",
    "descriptions",
    "edit",
    "formula",
    "in_english",
    "kinds",
    "name_table",
    "parents",
    "read_listing",
    "roles",
    "rule_parts",
    "samples",
    "tables_asked_for",
    "tables_for_goal",
    "translate",
]
