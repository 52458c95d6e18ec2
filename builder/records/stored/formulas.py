from builder.records.formulas.calculations import compile_schema, with_ids, with_names
from builder.records.schema import Field, Schema


def stored_formula(field: Field) -> str:
    return with_ids(field)


def read_formulas(schema: Schema) -> None:
    """Turn the stored formulas of a loaded schema into written ones, and compile them."""
    for field in schema.fields:
        field.formula = field.formula and with_names(field.formula, field.table)
    compile_schema(schema)
