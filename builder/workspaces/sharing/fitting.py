"""Fitting a template's plan to a workspace that exists. Nothing that is there is changed."""

from dataclasses import dataclass

from builder.records import validation
from builder.records.defaults import is_messaging
from builder.records.names import find, fold, label_for
from builder.records.plan import Plan, PlanAutomation, PlanField, PlanObject, PlanRelation
from builder.workspaces.sharing.clashes import Resolution, free_name


@dataclass(frozen=True)
class Additions:
    """Added in this order, because fields may pick from new tables, and rules use both."""

    tables: Plan
    fields: list[PlanObject]
    rules: Plan

    def problems(self, existing: Plan) -> list[str]:
        draft = validation.draft_of(existing)
        validation.add_plan(draft, self.tables)
        for spec in self.fields:
            validation.add_detail(draft, spec, draft.table(spec.name))
        validation.add_plan(draft, self.rules)
        return list(dict.fromkeys(problem.message for problem in draft.problems))


def fit(plan: Plan, existing: Plan, resolution: Resolution) -> Additions:
    plan = _with_table_names(plan, resolution.names)
    reused = {resolution.names[name] for name in resolution.reused}
    _unlink_samples(plan, reused)
    gained = []
    for own in existing.objects:
        if own.name in reused and (spec := find(plan.objects, own.name)):
            _share_title(plan, spec, own)
            gained.append(PlanObject(name=own.name, fields=missing_fields(spec, own, existing)))
    links = [link for link in plan.relations if not _has_link(existing, link)]
    for link in links:
        if link.source_object in reused:
            _make_room_for(link, plan, existing)
    known = [_effect(rule) for rule in existing.automations]
    return Additions(
        tables=Plan(
            template_name=plan.template_name,
            objects=[table for table in plan.objects if table.name not in reused],
            relations=links,
        ),
        fields=[spec for spec in gained if spec.fields],
        rules=Plan(
            template_name=plan.template_name,
            objects=[],
            automations=[rule for rule in plan.automations if _effect(rule) not in known],
        ),
    )


def missing_fields(spec: PlanObject, own: PlanObject, existing: Plan) -> list[PlanField]:
    """What a reused table gains. None is required, since its records have no value for them."""
    taken = _names_in(existing, own.name)
    return [
        field.model_copy(update={"required": False})
        for field in spec.fields
        if fold(field.name) not in taken and field is not _title(spec) and not is_messaging(field)
    ]


def _with_table_names(plan: Plan, names: dict[str, str]) -> Plan:
    plan = plan.model_copy(deep=True)
    new = {fold(old): name for old, name in names.items()}
    for table in plan.objects:
        table.name = new[fold(table.name)]
        for field in table.fields:
            field.source_object = field.source_object and new[fold(field.source_object)]
    for link in plan.relations:
        link.source_object = new[fold(link.source_object)]
        link.target_object = new[fold(link.target_object)]
    for rule in plan.automations:
        rule.object = new[fold(rule.object)]
        rule.action.target_object = rule.action.target_object and new.get(
            fold(rule.action.target_object)
        )
    return plan


def _unlink_samples(plan: Plan, reused: set[str]) -> None:
    """A reused table gets no sample rows, so the other samples cannot link to them."""
    for table in plan.objects:
        links = [link for link in plan.relations if link.source_object == table.name]
        gone = {fold(link.name) for link in links if link.target_object in reused}
        gone |= {fold(field.name) for field in table.fields if field.source_object in reused}
        table.sample_rows = [
            {name: value for name, value in row.items() if fold(name) not in gone}
            for row in table.sample_rows
        ]


def _share_title(plan: Plan, spec: PlanObject, own: PlanObject) -> None:
    """The table's own title stands in for the template's, whatever each is called."""
    theirs, ours = _title(spec), _title(own)
    if theirs and ours:
        _point_rules_at(plan, own.name, theirs.name, ours.name)


def _make_room_for(link: PlanRelation, plan: Plan, existing: Plan) -> None:
    table = link.source_object
    if fold(link.name) in _names_in(existing, table):
        name = free_name(link.name, _names_in(existing, table) | _names_in(plan, table), "_")
        _point_rules_at(plan, table, link.name, name)
        link.name, link.label = name, label_for(name)


def _point_rules_at(plan: Plan, table: str, old: str, new: str) -> None:
    for rule in plan.automations:
        if rule.object == table and fold(rule.trigger.field or "") == fold(old):
            rule.trigger.field = new
        acts_on = rule.action.target_object or rule.object
        if acts_on == table and fold(rule.action.field or "") == fold(old):
            rule.action.field = new


def _has_link(existing: Plan, link: PlanRelation) -> bool:
    return any(
        (own.source_object, own.target_object, own.relation_type, fold(own.name))
        == (link.source_object, link.target_object, link.relation_type, fold(link.name))
        for own in existing.relations
    )


def _names_in(plan: Plan, table: str) -> set[str]:
    """A table's fields and links share one set of names."""
    fields = [field for spec in plan.objects if spec.name == table for field in spec.fields]
    links = [link for link in plan.relations if link.source_object == table]
    return {fold(field.name) for field in fields} | {fold(link.name) for link in links}


def _title(table: PlanObject) -> PlanField | None:
    return next((field for field in table.fields if field.type == "text"), None)


def _effect(rule: PlanAutomation) -> list[str]:
    """Two rules with the same effect would do everything twice."""
    parts = [rule.object, *rule.trigger.model_dump().values(), *rule.action.model_dump().values()]
    return [fold(part or "") for part in parts]
