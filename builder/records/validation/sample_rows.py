"""Drafting sample rows. They may leave a required field empty: they only show the idea."""

from collections.abc import Sequence
from typing import Any

from builder.records import limits
from builder.records.fields.base import is_blank
from builder.records.formulas.calculations import calculate
from builder.records.names import fold
from builder.records.plan import PlanObject
from builder.records.region import Region
from builder.records.schema import Field, Table, Values
from builder.records.validation.draft import Draft, Path, field_named
from studio.errors import Invalid
from studio.text import quoted


def add_samples(draft: Draft, tables: Sequence[tuple[Path, PlanObject, Table]]) -> None:
    for _, spec, table in tables:
        titles = draft.sample_titles.setdefault(table, [])
        for row in spec.sample_rows[: limits.MAX_SAMPLE_ROWS]:
            given = (value for name, value in row.items() if fold(name) == fold(table.title.name))
            titles.append(next((_title(value) for value in given if not is_blank(value)), ""))
    for path, spec, table in tables:
        place, number = (*path, "sample_rows"), len(draft.sample_titles[table])
        number += len(spec.sample_rows[limits.MAX_SAMPLE_ROWS :])
        draft.count(place, quoted(table.name), number, "sample rows", limits.MAX_SAMPLE_ROWS)
        draft.samples[table] = [
            _row(draft, (*place, index), row, table, f"Sample row {index + 1}")
            for index, row in enumerate(spec.sample_rows[: limits.MAX_SAMPLE_ROWS])
        ]


def linked_titles(value: Any) -> list[str]:
    return [_title(title) for title in (value if isinstance(value, list) else [value])]


def _title(value: Any) -> str:
    return str(value).replace("\r\n", "\n").strip()  # As a text field stores it.


def _row(draft: Draft, path: Path, row: dict[str, Any], table: Table, called: str) -> Values:
    about = f"{called} of {quoted(table.name)}"
    sent: Values = {}
    parsed = table.empty_values()
    for name, value in list(row.items())[: limits.MAX_FIELDS + limits.MAX_RELATIONS + 1]:
        with draft.at(*path, name, about=f"{about}, {quoted(name)}"):
            field = field_named(table, name)
            if is_blank(value) or field in draft.broken:
                continue
            if field.slug in sent:
                raise Invalid("It has two values.")
            parsed[field.slug] = _value(draft, field, value)
            sent[field.slug] = value
    for field, message in calculate(table, parsed, Region()).items():
        draft.report((*path, field.name), f"{about}, {quoted(field.name)}: {message}")
    return sent


def _value(draft: Draft, field: Field, value: Any) -> Any:
    if field.read_only:
        raise Invalid(f"It is filled in automatically, so it cannot be given {quoted(value)}.")
    if field.type == "file":
        raise Invalid("A sample row cannot hold a file.")
    if field.target is None:
        return field.parse(value, Region())
    titles = linked_titles(value)
    if len(titles) > 1 and not field.many:
        raise Invalid("It links to one record, not to several.")
    known = [fold(title) for title in draft.sample_titles.get(field.target, []) if title]
    for title in titles:
        if (found := known.count(fold(title))) != 1:
            how_many = "more than one" if found else "no"
            target = quoted(field.target.name)
            raise Invalid(f"{target} has {how_many} sample row called {quoted(title)}.")
    return None
