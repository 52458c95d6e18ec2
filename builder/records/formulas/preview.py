"""Trying a formula on a few records before it is saved."""

from dataclasses import dataclass
from typing import Any

from builder.records import limits, reading
from builder.records.formulas.compiler import compile_formula
from builder.records.formulas.gathering import compute_now
from builder.records.region import Region
from builder.records.schema import Field, Table
from builder.records.storage import Record
from studio.errors import Invalid
from studio.text import clean_text

RECORDS = 3


@dataclass
class Result:
    id: int
    title: str
    value: Any = None
    text: str = ""
    problem: str = ""


@dataclass
class Preview:
    type: str
    type_label: str
    results: list[Result]


def preview(table: Table, formula: str, region: Region) -> Preview:
    text = clean_text(formula, what="The formula", limit=limits.MAX_FORMULA)
    field = Field(0, table, "", "", "", "calculation", compiled=compile_formula(text, table))
    records = reading.list_records(table, limit=RECORDS).records
    return Preview(field.kind.key, field.kind.label, [_try(field, r, region) for r in records])


def _try(field: Field, record: Record, region: Region) -> Result:
    assert field.compiled
    try:
        value = compute_now(field.compiled, record, region)
    except Invalid as refusal:
        return Result(record.id, record.title, problem=refusal.message)
    return Result(record.id, record.title, field.to_json(value), field.display(value, region))
