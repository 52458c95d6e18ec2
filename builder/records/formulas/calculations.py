"""A table's calculations together: their order, their values, and their stored form."""

from contextlib import suppress
from graphlib import CycleError, TopologicalSorter

from builder.records.formulas import syntax
from builder.records.formulas.compiler import compile_formula, referred
from builder.records.formulas.expressions import Inputs
from builder.records.region import Region
from builder.records.schema import Field, Table, Values
from studio.errors import Invalid
from studio.text import quoted


def compile_table(table: Table) -> dict[Field, str]:
    """Compile the calculations that are not compiled yet. Return what is wrong with each."""
    uses = {f: _uses(f) for f in table.fields if f.formula and not f.compiled}
    errors: dict[Field, str] = {}
    while True:
        waiting = {field: used for field, used in uses.items() if field not in errors}
        try:
            order = [
                field for field in TopologicalSorter(waiting).static_order() if field in waiting
            ]
            break
        except CycleError as error:
            circle = " → ".join(quoted(field.name) for field in reversed(error.args[1]))
            errors |= dict.fromkeys(error.args[1], f"It depends on itself: {circle}.")
    for field in order:
        try:
            field.compiled = compile_formula(field.formula, table)
            table.calculations.append(field)
        except Invalid as refusal:
            errors[field] = refusal.message
    return errors


def calculate(table: Table, values: Values, region: Region) -> dict[Field, str]:
    """Fill in a record's calculations. One that does not fit is left empty, and returned."""
    by_id = {field.id: values[field.slug] for field in table.fields}
    errors = {}
    for field in table.calculations:
        assert field.compiled
        try:
            result = field.compiled.compute(Inputs(by_id, region))
        except Invalid as refusal:
            result, errors[field] = None, refusal.message
        values[field.slug] = by_id[field.id] = result
    return errors


def uses_today(table: Table) -> bool:
    return any(field.compiled and field.compiled.uses_today for field in table.calculations)


def with_ids(field: Field) -> str:
    """The formula as it is stored, so that renaming a field cannot break it."""
    return syntax.rewrite(field.formula, lambda name: str(referred(field.table, name).id))


def with_names(stored: str, table: Table) -> str:
    names = {str(field.id): field.name for field in table.fields}
    return syntax.rewrite(stored, names.__getitem__)


def _uses(field: Field) -> list[Field]:
    used = []
    for reference in syntax.REFERENCE.findall(field.formula):
        with suppress(Invalid):  # Compiling reports an unknown name.
            used.append(referred(field.table, syntax.name_in(reference)))
    return used
