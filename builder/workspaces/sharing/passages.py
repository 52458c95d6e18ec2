"""The words that a workspace template is found by."""

from collections.abc import Iterator

from builder.records.plan import Plan
from builder.workspaces.sharing.guide import Guide
from catalog.kinds import Passage


def passages_of(plan: Plan, guide: Guide) -> Iterator[Passage]:
    for trade in guide.trades:
        yield Passage("audience", trade)
    for problem in guide.problems:
        yield Passage("problem", problem)
    yield Passage("summary", ", ".join(table.name for table in plan.objects))
    for table in plan.objects:
        yield Passage("part", table.name)
        yield Passage("detail", table.description)
        for field in table.fields:
            yield Passage("detail", " ".join([field.label or field.name, *field.options]))
    for names in guide.also_called.values():
        yield Passage("detail", " ".join(names))
