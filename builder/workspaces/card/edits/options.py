"""An option that is typed over has been renamed, and what used it follows."""

from difflib import SequenceMatcher

from builder.records.names import fold
from builder.records.plan import PlanField, PlanObject, PlanTrigger
from builder.workspaces.card.edits.revision import Revision
from builder.workspaces.card.edits.titles import as_list
from builder.workspaces.card.references import rule_parts, same
from studio.text import counted, listed


def carry_options(
    revision: Revision,
    table: PlanObject,
    field: PlanField,
    options: list[str],
    renames: dict[str, str] | None,
) -> None:
    """The author is told, because typing over an option may also have meant to replace it."""
    for old, new in typed_over(field.options, options) if renames is None else renames.items():
        revision.renamed_options.setdefault(field.key or "", {})[old] = new
        users = _in_rules(revision, table, field, old, new)
        if rows := _in_rows(table, field, old, new):
            users.insert(0, counted(rows, "sample row"))
        if users:
            revision.effects.append(f"“{old}” will become “{new}” in {listed(users)}.")


def typed_over(old: list[str], new: list[str]) -> list[tuple[str, str]]:
    before, after = [fold(option) for option in old], [fold(option) for option in new]
    steps = SequenceMatcher(None, before, after, autojunk=False).get_opcodes()
    return [
        (was, now)
        for step, start, end, new_start, new_end in steps
        if step == "replace" and end - start == new_end - new_start
        for was, now in zip(old[start:end], new[new_start:new_end], strict=True)
        if fold(was) not in after and fold(now) not in before
    ]


def _in_rows(table: PlanObject, field: PlanField, old: str, new: str) -> int:
    changed = 0
    for row in table.sample_rows:
        for name, value in row.items():
            if same(name, field.name) and any(same(item, old) for item in as_list(value)):
                picked = [new if same(item, old) else item for item in as_list(value)]
                row[name] = picked if isinstance(value, list) else new
                changed += 1
    return changed


def _in_rules(
    revision: Revision, table: PlanObject, field: PlanField, old: str, new: str
) -> list[str]:
    users = []
    for rule, part in rule_parts(revision.plan, table):
        setting = "to_value" if isinstance(part, PlanTrigger) else "value"
        if same(part.field, field.name) and same(getattr(part, setting), old):
            setattr(part, setting, new)
            users.append(f"the rule “{rule.name}”")
    return list(dict.fromkeys(users))
