"""What a build does, in words, for its checklist."""

from collections.abc import Iterator
from typing import NamedTuple

from builder.records.schema import Table
from builder.records.validation import Draft
from studio.text import counted, listed


class Step(NamedTuple):
    tool: str
    label: str


def steps_of(draft: Draft) -> list[Step]:
    """One step for each table and kind of work. Ask before the draft is saved."""
    tables = draft.schema.tables
    steps = [Step("create_object", f"Create the {t.name} table") for t in tables if t.id < 0]
    steps += [step for table in tables for step in _contents(draft, table)]
    for table in tables:
        if targets := [f.linked.name for f in table.fields if f.is_relation and f.id < 0]:
            steps.append(
                Step("create_relation", f"Link {table.name} to {listed(dict.fromkeys(targets))}")
            )
    for table in tables:
        if rules := sum(rule.table is table and rule.id < 0 for rule in draft.schema.rules):
            label = f"Turn on {counted(rules, 'rule')} for {table.name}"
            steps.append(Step("create_automation", label))
    return steps


def _contents(draft: Draft, table: Table) -> Iterator[Step]:
    if fields := sum(field.id < 0 and not field.is_relation for field in table.fields):
        yield Step("create_field", f"Add {counted(fields, 'field')} to {table.name}")
    views = ["a kanban" if v.group_by else "a table view" for v in table.views if v.id < 0]
    if views:
        yield Step("create_view", f"Add {listed(dict.fromkeys(views))} to {table.name}")
    if rows := len(draft.samples.get(table, [])):
        yield Step("seed_sample_data", f"Add {counted(rows, 'sample row')} to {table.name}")
