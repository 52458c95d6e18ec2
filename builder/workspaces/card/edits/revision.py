"""What every edit shares: work on a copy, validate it, and own up to what else must change."""

from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any

from builder.records.names import find, fold
from builder.records.plan import Plan
from builder.records.validation import Problem, draft_of, plan_problems
from builder.workspaces.card.edits import repairs
from builder.workspaces.card.edits.titles import Titles
from builder.workspaces.card.keys import with_keys
from builder.workspaces.card.references import columns_of
from builder.workspaces.card.words import cause_of, plain_name
from studio.errors import Invalid
from studio.text import counted

Path = tuple[str | int, ...]


@dataclass(frozen=True)
class Edited:
    plan: Plan
    effects: list[str]  # What changes besides the thing asked for. The author is told first.


@contextmanager
def blaming(input_name: str) -> Iterator[None]:
    try:
        yield
    except Invalid as refusal:
        raise Invalid(refusal.message, details={input_name: refusal.message}) from None


class Revision:
    """A copy of a plan, to be changed in place and then finished."""

    def __init__(self, plan: Plan) -> None:
        self.plan = with_keys(plan)
        self.effects: list[str] = []
        self.draft = draft_of(self.plan)
        self._titles = Titles(self.plan, self.draft)
        self._unnamed = [r for r in self.plan.automations if r.name == plain_name(r, self.plan)]
        # A plan may arrive with problems. They must not stand in the way of unrelated edits.
        self._at_fault = [self._culprit(problem) for problem in self.draft.problems]

    def finish(self, inputs: dict[Path, str] | None = None) -> Edited:
        """`inputs` maps the places that were edited to the inputs to blame for problems there."""
        self.effects += self._titles.carry()
        problems = plan_problems(self.plan)
        inputs = inputs or {}
        if causes := {inputs[p.path]: cause_of(p) for p in problems if p.path in inputs}:
            raise Invalid(" ".join(causes.values()), details=causes)
        cleared: Counter[tuple[str, str]] = Counter()
        while fresh := [problem for problem in problems if self._is_new(problem)]:
            self.effects += repairs.repair(self.plan, fresh, cleared)
            problems = plan_problems(self.plan)
        self.effects += [
            f"{column} will lose a value in {counted(rows, 'sample row')} of {table}."
            for (table, column), rows in cleared.items()
        ]
        for rule in self._unnamed:
            rule.name = plain_name(rule, self.plan)
        return Edited(with_keys(self.plan), self.effects)

    def _is_new(self, problem: Problem) -> bool:
        item, detail = self._culprit(problem)
        return not any(item is known and detail == more for known, more in self._at_fault)

    def _culprit(self, problem: Problem) -> tuple[Any, str | None]:
        """The item itself, since its place and its name may both change."""
        item: Any = self.plan
        for step in problem.path:
            if isinstance(item, dict):
                table = self.plan.objects[int(problem.path[1])]
                column = find(columns_of(self.plan, table), str(step))
                return item, column.key if column else fold(str(step))
            item = item[step] if isinstance(step, int) else getattr(item, step)
        return item, None
