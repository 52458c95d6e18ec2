"""A workspace's calculations together: their order, their values, and their stored form."""

from contextlib import suppress
from graphlib import CycleError, TopologicalSorter

from builder.records.formulas import routes, syntax
from builder.records.formulas.compiler import compile_formula
from builder.records.formulas.expressions import Inputs
from builder.records.formulas.routes import Naming, locate
from builder.records.region import Region
from builder.records.schema import Field, Schema, Table, Values
from studio.errors import Invalid
from studio.text import quoted


def compile_schema(schema: Schema) -> dict[Field, str]:
    """Compile the calculations that are not compiled yet. Return what is wrong with each."""
    uses = {f: fields_used(f) for f in schema.fields if f.formula and not f.compiled}
    errors: dict[Field, str] = {}
    while True:
        waiting = {
            field: sorted(used, key=lambda each: abs(each.id))
            for field, used in uses.items()
            if field not in errors
        }
        try:
            order = [f for f in TopologicalSorter(waiting).static_order() if f in waiting]
            break
        except CycleError as error:
            errors |= dict.fromkeys(error.args[1], _circle(error.args[1][::-1]))
    for field in order:
        try:
            field.compiled = compile_formula(field.formula, field.table)
            field.table.calculations.append(field)
        except Invalid as refusal:
            errors[field] = refusal.message
    return errors


def calculate(table: Table, values: Values, region: Region) -> dict[Field, str]:
    """Fill in a record's calculations. One that does not fit is left empty, and returned.

    Those that read linked records are left as they are, for `recalculation`.
    """
    by_id = {field.id: values[field.slug] for field in table.fields}
    errors = {}
    for field in table.calculations:
        assert field.compiled
        if field.compiled.gathers:
            continue
        try:
            result = field.compiled.compute(Inputs(by_id, region))
        except Invalid as refusal:
            result, errors[field] = field.kind.empty, refusal.message
        values[field.slug] = by_id[field.id] = result
    return errors


def uses_today(table: Table) -> bool:
    return any(field.compiled and field.compiled.uses_today for field in table.calculations)


def fields_used(field: Field) -> set[Field]:
    """In any table, with the links that lead there."""
    return fields_in(field.formula, field.table)


def fields_in(formula: str, table: Table) -> set[Field]:
    used = set()
    for name in syntax.names_in(formula):
        with suppress(Invalid):  # Compiling reports an unknown name.
            used.update(locate(table, name).fields)
    return used


def with_ids(field: Field) -> str:
    """The formula as it is stored, so that no rename can break it."""
    return stored_form(field.formula, field.table)


def stored_form(formula: str, table: Table) -> str:
    return syntax.rewrite(formula, lambda name: locate(table, name).stored())


def with_names(stored: str, table: Table) -> str:
    fields = {field.id: field for field in table.schema.fields}
    return syntax.rewrite(stored, lambda ids: routes.place_of(ids, fields).name())


def ids_in(stored: str) -> set[int]:
    return {id for name in syntax.names_in(stored) for id in routes.ids_of(name)}


def renamed(formula: str, table: Table, name_of: Naming) -> str:
    """With each field and table called by another name. An unknown one is left as it is."""

    def rename(name: str) -> str:
        with suppress(Invalid):
            return locate(table, name).name(name_of)
        return name

    return syntax.rewrite(formula, rename)


def in_words(field: Field) -> str:
    pieces = syntax.pieces(renamed(field.formula, field.table, routes.by_label))
    return "".join(signs + name for signs, name in pieces)


def _circle(fields: list[Field]) -> str:
    across = len({field.table for field in fields}) > 1
    names = (quoted(f.name) + (f" in {f.table.name}" if across else "") for f in fields)
    return f"It depends on itself: {' → '.join(names)}."
