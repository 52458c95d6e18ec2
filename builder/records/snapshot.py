"""A built workspace as a plan again. No real record is ever in it."""

from collections import Counter

from builder.records.loading import schema_of
from builder.records.models import Workspace
from builder.records.names import fold
from builder.records.plan import Plan, PlanField, PlanObject, PlanRelation, SampleValue
from builder.records.rules.sentences import automation_of
from builder.records.samples import samples_in
from builder.records.schema import Field, Schema, Table
from builder.records.storage import Record
from builder.records.stored.views import plan_view


def plan_of(workspace: Workspace) -> Plan:
    schema = schema_of(workspace)
    plan = structure_of(workspace, schema)
    samples = {table: samples_in(table) for table in schema.tables}
    titles = {table: _usable_titles(table, records) for table, records in samples.items()}
    for spec, records in zip(plan.objects, samples.values(), strict=True):
        spec.sample_rows = [_sample_row(record, titles) for record in records]
        for view in spec.views:
            view.where = None  # A filter can hold a customer's name, or a record's id.
    return plan


def structure_of(workspace: Workspace, schema: Schema) -> Plan:
    """The plan without its sample rows."""
    return Plan(
        template_name=workspace.name,
        category=workspace.category,
        description=workspace.description,
        objects=[_object(table) for table in schema.tables],
        relations=[_relation(field) for field in schema.relations],
        automations=[automation_of(rule) for rule in schema.rules],
    )


def _object(table: Table) -> PlanObject:
    return PlanObject(
        key=table.slug,
        name=table.name,
        description=table.description,
        is_contact=table.is_contact,
        source_file=table.source_file or None,
        fields=[_field(field) for field in table.fields if not field.is_relation],
        views=[plan_view(view) for view in table.views],
    )


def _field(field: Field) -> PlanField:
    return PlanField(
        key=f"{field.table.slug}.{field.slug}",
        name=field.name,
        label=field.label,
        type=field.type,
        required=field.required,
        options=list(field.options),
        formula=field.formula or None,
        source_object=field.target.name if field.target else None,
        source_column=field.source_column or None,
    )


def _relation(field: Field) -> PlanRelation:
    return PlanRelation(
        key=f"{field.table.slug}.{field.slug}",
        name=field.name,
        label=field.label,
        relation_type=field.type,
        source_object=field.table.name,
        target_object=field.linked.name,
        source_column=field.source_column or None,
    )


def _usable_titles(table: Table, samples: list[Record]) -> dict[int, str]:
    """A sample row can link only to a title that names exactly one other."""
    titles = {r.id: r.values[table.title.slug] for r in samples if r.values[table.title.slug]}
    counts = Counter(map(fold, titles.values()))
    return {id: title for id, title in titles.items() if counts[fold(title)] == 1}


def _sample_row(record: Record, titles: dict[Table, dict[int, str]]) -> dict[str, SampleValue]:
    row: dict[str, SampleValue] = {}
    for field in record.table.fields:
        value = record.values[field.slug]
        if value is None or field.read_only or field.type == "file":
            continue
        if field.target is None:
            row[field.name] = field.to_json(value)
            continue
        known = titles[field.target]
        if linked := [known[id] for id in field.linked_ids(value) if id in known]:
            row[field.name] = linked if field.many else linked[0]
    return row
