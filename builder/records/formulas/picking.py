"""Writing conditions and roll-ups for people who pick them from lists."""

import re
from typing import NamedTuple

from builder.records.formulas import syntax
from builder.records.formulas.routes import Place, Route, by_label
from builder.records.formulas.types import type_of
from builder.records.region import Region
from builder.records.schema import Field

SIGNS = {"is": "=", "is_not": "<>", "above": ">", "below": "<"}
WORDS = {
    "is": "is",
    "is_not": "is not",
    "above": "is more than",
    "below": "is less than",
    "filled": "is filled in",
    "empty": "is empty",
    "yes": "is ticked",
    "no": "is not ticked",
    "past": "is in the past",
    "coming": "is today or later",
}
VALUELESS = {
    "filled": "not is_empty({})",
    "empty": "is_empty({})",
    "yes": "{}",
    "no": "not {}",
    "past": "{} < today()",
    "coming": "{} >= today()",
}
HOWS = {
    "count": "Count",
    "sum": "Add up",
    "average": "Average",
    "min": "Smallest or earliest",
    "max": "Largest or latest",
    "list": "List",
}
LITERAL = rf"{syntax.TEXT.pattern}|-?[0-9.]+%?"


class Picked(NamedTuple):
    name: str
    test: str
    value: str


def tests_for(field: Field) -> list[tuple[str, str]]:
    tests = ["filled", "empty"]
    match type_of(field):
        case "checkbox":
            tests = ["yes", "no"]
        case "text" if field.type != "multi_select":
            tests[:0] = "is", "is_not"
        case "date" | "datetime":
            tests[:0] = "past", "coming"
        case "number" | "currency" | "percent":
            tests[:0] = "above", "below", "is", "is_not"
    return [(test, WORDS[test]) for test in tests]


def condition(route: Route | None, field: Field, test: str, value: str) -> str:
    name = syntax.braced(Place(route, field).name(by_label))
    if test in VALUELESS:
        return VALUELESS[test].format(name)
    type = type_of(field)
    if type == "text" or not value.strip():
        return f"{name} {SIGNS[test]} {syntax.in_quotes(value.strip())}"
    number = field.to_json(field.parse(value, Region()))
    return f"{name} {SIGNS[test]} {number}{'%' if type == 'percent' else ''}"


def read_condition(formula: str) -> Picked | None:
    """The picks that would write this formula, if any would."""
    name = f"(?P<name>{syntax.REFERENCE.pattern})"
    shapes = {test: re.escape(shape).replace(r"\{\}", name) for test, shape in VALUELESS.items()}
    shapes |= {test: f"{name} {sign} (?P<value>{LITERAL})" for test, sign in SIGNS.items()}
    for test, shape in shapes.items():
        if found := re.fullmatch(shape, formula):
            value = found.groupdict().get("value", "")
            value = syntax.name_in(value) if syntax.TEXT.fullmatch(value) else value
            return Picked(syntax.name_in(found["name"]), test, value)
    return None


def roll_up(route: Route, how: str, field: Field | None, where: str = "") -> str:
    name = syntax.braced(Place(route, field).name(by_label))
    return f"{how}({name}{where and f' where {where}'})" if route.to_many else name


def fields_for(route: Route, how: str) -> list[Field]:
    """Those that can be rolled up in this way, or looked up."""
    numbers = {"number", "currency", "percent"}
    fitting = dict.fromkeys(("sum", "average"), numbers)
    fitting |= dict.fromkeys(("min", "max"), numbers | {"date", "datetime"})
    usable = [field for field in route.far.fields if type_of(field)]
    if route.to_many and how in fitting:
        return [f for f in usable if type_of(f) in fitting[how] and f.type != "serial_number"]
    return usable
