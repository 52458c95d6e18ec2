"""What only the author can settle. Each question recommends its first option."""

from collections.abc import Iterator, Mapping, Sequence

from babel.dates import format_date

from builder.records.fields.numbers import plain
from builder.records.imports.cells.dates import read_moment
from builder.records.imports.cells.numbers import read_number
from builder.records.imports.loading import keys
from builder.records.imports.planning import spellings
from builder.records.imports.planning.bindings import Binding, Bound
from builder.records.imports.planning.types import NUMERIC, shown
from builder.records.imports.sheets import Column
from builder.records.plan import PlanField
from builder.records.region import Region
from builder.records.schema import Table
from studio.errors import Invalid
from studio.questions import Option, Question
from studio.text import listed, quoted

ADD, REJECT, FRACTIONS = "add", "reject", "fractions"
MARK_NAMES = {".": "point", ",": "comma"}
ORDER_NAMES = {"dmy": "Day first", "mdy": "Month first", "ymd": "Year first"}


def ask(bindings: list[Binding], region: Region) -> list[Question]:
    questions: dict[str, Question] = {}
    for binding in bindings:
        found = [each for bound in binding.columns for each in _about_column(bound, region)]
        if binding.table:
            found[:0] = _about_key(binding, binding.table)
        questions |= {question.id: question for question in found}
    return list(questions.values())


def settle(questions: Sequence[Question], given: Mapping[str, str]) -> dict[str, str]:
    """An answer for every question: the one given, or else the one recommended."""
    offered = {question.id: [option.value for option in question.options] for question in questions}
    for id, value in given.items():
        if id not in offered:
            raise Invalid(f"This import has no question {quoted(id)}.")
        if value not in offered[id]:
            choices = listed(map(quoted, offered[id]))
            raise Invalid(f"{quoted(value)} does not answer {quoted(id)}. Its choices: {choices}.")
    return {id: given.get(id, values[0]) for id, values in offered.items()}


def new_options(bound: Bound) -> list[str]:
    if bound.field and isinstance(bound.part, PlanField):
        return [option for option in bound.part.options if option not in bound.field.options]
    return []


def _question(id: str, label: str, prompt: str, choices: Mapping[str, str]) -> Question:
    options = [Option(value=value, label=text) for value, text in choices.items()]
    options[0].recommended = True
    return Question(id=id, label=label, prompt=prompt, type="single", options=options)


def _about_column(bound: Bound, region: Region) -> Iterator[Question]:
    sheet, column, heading = bound.sheet, bound.column, bound.column.heading
    if bound.type in NUMERIC:
        marks = spellings.decimal_marks(sheet, column, region)
        if len(marks) > 1:
            cell = spellings.disagreement(column, marks)
            choices = {MARK_NAMES[mark]: _as_number(cell, mark) for mark in marks}
            prompt = f"What is {quoted(cell)} in {quoted(heading)}?"
            yield _question(bound.question_id("number"), heading, prompt, choices)
        cell = spellings.possible_fraction(column, marks[0])
        if bound.type == "percent" and cell and not sheet.exact:
            number = read_number(cell, marks[0]) or 0
            choices = {FRACTIONS: f"{number * 100:.6g}%", "percentages": f"{number}%"}
            prompt = f"What percentage is {quoted(cell)} in {quoted(heading)}?"
            yield _question(bound.question_id("percent"), heading, prompt, choices)
    elif bound.type in ("date", "datetime"):
        orders = spellings.date_orders(sheet, column, region)
        if len(orders) > 1:
            cell = spellings.disagreement(column, orders)
            choices = {order: _as_date(cell, order, region) for order in orders}
            prompt = f"Which date is {quoted(cell)} in {quoted(heading)}?"
            yield _question(bound.question_id("date"), heading, prompt, choices)
    elif options := new_options(bound):
        names = [quoted(option, 30) for option in options[:5]]
        names += [f"{len(options) - 5} more"] if options[5:] else []
        prompt = f"{quoted(bound.part.name)} has no option for {listed(names)}."
        choices = {ADD: "Add the options", REJECT: "Leave those rows out"}
        yield _question(bound.question_id("options"), heading, prompt, choices)


def _as_number(cell: str, mark: str) -> str:
    number = read_number(cell, mark)
    if number is None:
        return f"Not a number: decimals follow a {MARK_NAMES[mark]}"
    return f"{plain(number)} (decimals follow a {MARK_NAMES[mark]})"


def _as_date(cell: str, order: str, region: Region) -> str:
    moment = read_moment(cell, order)
    meaning = format_date(moment.date(), "long", region.locale) if moment else "not a date"
    return f"{ORDER_NAMES[order]}: {meaning}"


def _about_key(binding: Binding, table: Table) -> Iterator[Question]:
    if not keys.has_records(table):
        return
    sheet, candidates = binding.sheet, keys.update_keys(binding, table)
    choices = {ADD: "Add every row as a new record"} | {
        str(sheet.headings.index(heading)): f"Update the record with the same {heading}"
        for heading in candidates
    }
    likely = (name for name, key in candidates.items() if _identifies(sheet.column(name), key))
    if sheet.exact and sheet.exported_from != str(table.workspace_id):
        likely = (name for name in likely if name != sheet.id_heading)
    if heading := next(likely, None):
        first = str(sheet.headings.index(heading))
        choices = {first: choices[first]} | choices
    if candidates:
        prompt = f"{quoted(table.name)} has records already. Should rows that match update them?"
        yield _question(binding.key_question, table.name, prompt, choices)


def _identifies(column: Column, key: keys.Key) -> bool:
    return key.is_identifier and not column.repeats and key.finds_any(shown(column))
