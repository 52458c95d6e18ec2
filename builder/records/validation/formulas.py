"""Drafting formulas."""

from builder.records.formulas.calculations import compile_table
from builder.records.validation.draft import Draft
from studio.text import quoted


def add_formulas(draft: Draft) -> None:
    """Once every table, field and link is there."""
    for table in draft.schema.tables:
        for field, message in compile_table(table).items():
            about = f"The formula of {quoted(field.name)} in {quoted(table.name)}"
            draft.report(draft.paths[field], f"{about}: {message}")
            draft.broken.add(field)
