"""What every edit shares: work on a copy, validate it, and own up to what else must change."""

from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Any

from builder.records.changes.renaming import Options, names_in, renamed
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
    renamed_options: Options = field(default_factory=dict)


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
        self.renamed_options: Options = {}
        self._original = self.plan.model_copy(deep=True)
        self.draft = draft_of(self.plan)
        self._titles = Titles(self.plan, self.draft)
        self._unnamed = [r for r in self.plan.automations if r.name == plain_name(r, self.plan)]
        # A plan may arrive with problems. They must not stand in the way of unrelated edits.
        self._at_fault = [self._culprit(problem) for problem in self.draft.problems]

    def finish(self, inputs: dict[Path, str] | None = None) -> Edited:
        """`inputs` maps the places that were edited to the inputs to blame for problems there."""
        self._follow_renames()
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
        return Edited(with_keys(self.plan), self.effects, self.renamed_options)

    def _follow_renames(self) -> None:
        """Formulas, filters and rules may reach a renamed part from another table."""
        was = self._original
        now = renamed(was, names_in(self.plan), self.renamed_options)
        ours = {item.key: item for item in _users_in(self.plan)}
        for before, after in zip(_users_in(was), _users_in(now), strict=True):
            item = ours.get(before.key)
            for setting in ("formula", "views", "only_if", "trigger", "action"):
                if getattr(before, setting, 0) != getattr(after, setting, 0) and item:
                    setattr(item, setting, getattr(after, setting))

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


def _users_in(plan: Plan) -> list[Any]:
    formulas = [field for table in plan.objects for field in table.fields if field.formula]
    return [*plan.objects, *formulas, *plan.automations]
