"""The author sees only labels. The name of a field or link follows its label."""

from builder.records.limits import MAX_NAME
from builder.records.names import clean_name, fold
from builder.records.plan import Plan, PlanObject
from builder.workspaces.card.references import columns_of, repoint_columns, same
from builder.workspaces.card.words import Column, label_of
from studio.errors import Invalid
from studio.text import numbered, quoted


def is_free(plan: Plan, table: PlanObject, column: Column, label: str) -> bool:
    others = [other for other in columns_of(plan, table) if other is not column]
    return not any(same(label_of(other), label) for other in others)


def relabel(plan: Plan, table: PlanObject, column: Column, label: str) -> None:
    """Rename a column wherever it is used. One that is new to the table has no name yet."""
    label = clean_name(label, what="The name")
    if column.name and label == label_of(column):
        return
    if not is_free(plan, table, column, label):
        raise Invalid(f"{table.name} already has a field or link called {quoted(label)}.")
    taken = {fold(other.name) for other in columns_of(plan, table) if other is not column}
    # Sample rows may fill a field that only the build adds; a rename must not land on it.
    if column.name:
        taken |= {fold(name) for row in table.sample_rows for name in row} - {fold(column.name)}
    stem = "_".join(label.lower().split())[: MAX_NAME - 4]
    name = next(name for name in numbered(stem, "_") if fold(name) not in taken)
    repoint_columns(plan, table, {fold(column.name): name} if column.name else {})
    column.name, column.label = name, label
