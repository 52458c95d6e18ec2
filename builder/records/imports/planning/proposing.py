"""The first plan for a set of sheets.

In an import's plan, a table or field with the name of one that exists means that one.
"""

from builder.records.imports.files.framing import distinct
from builder.records.imports.manifests import Manifest
from builder.records.imports.planning import relations, tables
from builder.records.imports.planning.bindings import links_from
from builder.records.imports.planning.types import field_for, options_of
from builder.records.imports.sheets import Sheet
from builder.records.names import find
from builder.records.plan import Plan, PlanField, PlanObject, PlanRelation
from builder.records.schema import Schema, Table
from builder.records.validation import plan_problems
from studio.text import listed

NEVER_LINKS = ("checkbox", "date", "datetime", "currency", "percent", "rating")


def propose(sheets: list[Sheet], schema: Schema, into: Table | None = None) -> Plan:
    """`schema` is the workspace that is imported into, and is empty for a new one."""
    plan = Plan(template_name="", objects=[])
    wanted = [sheet for sheet in sheets if not sheet.hidden] or sheets
    for sheet in wanted:
        # Of a workbook that is dropped on a table, only the sheets that resemble it belong there.
        chosen = into if into and (len(wanted) == 1 or _resembles(sheet, into)) else None
        add_sheet(plan, sheet, schema, chosen or _likely_table(sheet, schema))
    _add_links(plan, wanted, schema)
    for spec, sheet in zip(plan.objects, wanted, strict=True):
        if not find(schema.tables, spec.name):
            tables.lead_with_title(spec, sheet)
    plan.template_name = _workspace_name(plan, wanted)
    return plan


def add_sheet(plan: Plan, sheet: Sheet, schema: Schema, table: Table | None) -> None:
    if table:
        spec, links = tables.into_table(sheet, table)
        plan.relations += [link.model_copy(update={"key": sheet.key}) for link in links]
    else:
        taken = [table.name for table in schema.tables] + [spec.name for spec in plan.objects]
        spec = tables.new_table(sheet, taken)
    plan.objects.append(spec)


def restore(sheets: list[Sheet], manifest: Manifest) -> Plan | None:
    """The exported structure, with whatever was added to the file since."""
    plan = manifest.plan.model_copy(deep=True)
    specs = {spec.name: spec for spec in plan.objects}
    for sheet in sheets:
        if sheet.exact and sheet.name in specs:
            _fit(plan, specs.pop(sheet.name), sheet)
        else:
            add_sheet(plan, sheet, Schema(), None)
    plan.automations = []
    return None if specs or plan_problems(plan) else plan


def _fit(plan: Plan, spec: PlanObject, sheet: Sheet) -> None:
    spec.key, spec.source_file = sheet.key, sheet.file
    links = [link for link in plan.relations if link.source_object == spec.name]
    parts: list[PlanField | PlanRelation] = [*spec.fields, *links]
    for part in parts:
        if part.source_column not in sheet.headings:
            part.source_column = None
    for field in spec.fields:
        if field.options and field.source_column:
            found = options_of(sheet.column(field.source_column), field.type)
            field.options = tables.with_new_options(field.options, found)
    used, names = {part.source_column for part in parts}, [part.name for part in parts]
    for column in tables.worth_keeping(sheet):
        if column.heading not in used:
            spec.fields.append(field_for(column, name=distinct(column.heading, names)))


def _likely_table(sheet: Sheet, schema: Schema) -> Table | None:
    table = find(schema.tables, sheet.name) or find(schema.tables, tables.table_name(sheet))
    table = table or next((t for t in schema.tables if t.source_file == sheet.file), None)
    return table if table and _resembles(sheet, table) else None


def _resembles(sheet: Sheet, table: Table) -> bool:
    return len(tables.matches(sheet, table)) * 2 >= len(tables.worth_keeping(sheet))


def _add_links(plan: Plan, sheets: list[Sheet], schema: Schema) -> None:
    sources, targets = [], [t for table in schema.tables for t in relations.targets_in_table(table)]
    for spec, sheet in zip(plan.objects, sheets, strict=True):
        table = find(schema.tables, spec.name)
        targets += [] if table else relations.targets_in_sheet(sheet, spec)
        sources += [
            (sheet, spec.name, sheet.column(field.source_column))
            for field in spec.fields
            if field.type not in NEVER_LINKS and not (table and find(table.fields, field.name))
        ]
    links = relations.find_links(sources, targets)
    keys = {(link.target.table, link.target.key) for link in links}
    for link in links:
        spec = next(spec for spec in plan.objects if spec.key == link.sheet.key)
        _add_link(plan, spec, link, is_key=(spec.name, link.column.heading) in keys)


def _add_link(plan: Plan, spec: PlanObject, link: relations.Link, *, is_key: bool) -> None:
    column = link.column
    column.refers_to, column.dangling = link.target.key, link.dangling
    field = next(field for field in spec.fields if field.source_column == column.heading)
    name = field.name
    if is_key or link.dangling.count:  # The cells stay as text too, so that none is lost.
        taken = [each.name for each in spec.fields] + [each.name for each in links_from(plan, spec)]
        name = distinct(link.target.table, taken)
    else:
        spec.fields.remove(field)
    plan.relations.append(
        PlanRelation(
            key=spec.key,
            name=name,
            relation_type="hasMany" if link.many else "belongsTo",
            source_object=spec.name,
            target_object=link.target.table,
            source_column=column.heading,
        )
    )


def _workspace_name(plan: Plan, sheets: list[Sheet]) -> str:
    if len({sheet.file for sheet in sheets}) == 1:
        return tables.name_for(sheets[0].file.rpartition(".")[0] or sheets[0].file)
    names = [spec.name[:30] for spec in plan.objects]
    return listed(names if len(names) < 4 else [*names[:2], "more"])
