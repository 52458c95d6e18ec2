"""A plan with new names for some of its parts and options, wherever they are used."""

from collections.abc import Callable, Mapping
from typing import Any

from builder.records import rules
from builder.records.changes.keys import named_in
from builder.records.formulas import calculations
from builder.records.formulas.options import with_options
from builder.records.names import find, fold
from builder.records.plan import Plan, PlanAutomation, PlanField, PlanRelation, PlanView
from builder.records.schema import Field, Rule, Table
from builder.records.validation import draft_of

Names = Mapping[str, str]  # New names, by key.
Options = dict[str, dict[str, str]]  # For each field's key, new options by the old ones.


def names_in(plan: Plan) -> dict[str, str]:
    return {key: spec.name for key, spec in named_in(plan).items()}


def renamed(plan: Plan, names: Names, options: Options | None = None) -> Plan:
    """A field's own list of options is left as it is."""
    plan = plan.model_copy(deep=True)
    names = {key: names[key] for key, old in names_in(plan).items() if names.get(key, old) != old}
    if names or options:
        Renamer(plan, names, options or {}).run()
    return plan


class Renamer:
    """The plan is drafted, so that what a name refers to is decided as a build would decide it."""

    def __init__(self, plan: Plan, names: Names, options: Options) -> None:
        self.plan, self.draft = plan, draft_of(plan)
        parts = self.draft.parts
        self.names = {parts[key]: name for key, name in names.items() if key in parts}
        self.options = {parts[key]: new for key, new in options.items() if key in parts}

    def run(self) -> None:
        for key, spec in named_in(self.plan).items():
            if part := self.draft.parts.get(key):
                spec.name = self.names.get(part, spec.name)
                if isinstance(part, Field) and isinstance(spec, PlanField | PlanRelation):
                    self._column(spec, part)
        for table_spec, table in zip(self.plan.objects, self.draft.schema.tables, strict=False):
            for view in table_spec.views:
                self._view(view, table)
        if not any(problem.path[0] == "automations" for problem in self.draft.problems):
            pairs = zip(self.plan.automations, self.draft.schema.rules, strict=True)
            self.plan.automations = [self._rule(spec, rule) for spec, rule in pairs]

    def name_of(self, part: Table | Field) -> str:
        return self.names.get(part, part.name)

    def _column(self, spec: PlanField | PlanRelation, field: Field) -> None:
        if isinstance(spec, PlanRelation):
            spec.source_object = self.name_of(field.table)
            spec.target_object = self.name_of(field.target) if field.target else spec.target_object
        elif field.target:
            spec.source_object = self.name_of(field.target)
        elif field.compiled:
            used = calculations.fields_used(field)
            text = self._with_options(field.formula, field.table)
            if any(each in self.names or each.table in self.names for each in used):
                text = calculations.renamed(text, field.table, self.name_of)
            spec.formula = text

    def _view(self, view: PlanView, table: Table) -> None:
        for condition in view.conditions():
            option = self._option_in(find(table.fields, condition.field))
            given = condition.value
            condition.value = list(map(option, given)) if isinstance(given, list) else option(given)
        entries: list[Any] = [*view.conditions(), *view.sorts, *view.columns]
        for entry in entries:
            if field := find(table.fields, entry.field):
                entry.field = self.name_of(field)
        if view.group_by and (field := find(table.fields, view.group_by)):
            view.group_by = self.name_of(field)

    def _rule(self, spec: PlanAutomation, rule: Rule) -> PlanAutomation:
        used = rules.uses(rule) | {rule.table}
        if not any(part in self.names or part in self.options for part in used):
            return spec
        rule.to_value = self._option_in(rule.watched)(rule.to_value)
        rule.value = self._option_in(rule.field)(rule.value)
        rule.only_if = self._with_options(rule.only_if, rule.table)
        return rules.renamed(rule, self.name_of).model_copy(update={"key": spec.key})

    def _option_in(self, field: Field | None) -> Callable[[Any], Any]:
        new = {fold(old): now for old, now in self.options.get(field, {}).items()} if field else {}

        def option(value: Any) -> Any:
            if not (field and new and isinstance(value, str)):
                return value
            if field.type == "select" or fold(value) in map(fold, field.options):
                return new.get(fold(value), value)
            return ", ".join(new.get(fold(item), item.strip()) for item in value.split(","))

        return option

    def _with_options(self, formula: str, table: Table) -> str:
        for field in calculations.fields_in(formula, table) & self.options.keys():
            formula = with_options(formula, table, field, self.options[field])
        return formula
