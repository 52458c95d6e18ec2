"""Drafting formulas."""

from builder.records.formulas.calculations import compile_schema
from builder.records.validation.draft import Draft
from studio.text import quoted


def add_formulas(draft: Draft) -> None:
    """Once every table, field and link is there."""
    errors = compile_schema(draft.schema)
    for field in draft.schema.fields:
        if field in errors:
            about = f"The formula of {quoted(field.name)} in {quoted(field.table.name)}"
            draft.report(draft.paths.get(field, ("objects",)), f"{about}: {errors[field]}")
            draft.broken.add(field)
