"""The review form, applied to the plan that it was drawn from.

A sheet goes to "skip", "new" or "table:SLUG". A column is "skip", a type, "field:SLUG" of the
table that it goes into, or "link:TARGET" or "links:TARGET", with a sheet's key or "table:SLUG".
"""

from collections.abc import Mapping

from builder.records.fields import FIELD_TYPES
from builder.records.imports.files.framing import distinct, tidy
from builder.records.imports.planning import proposing, tables
from builder.records.imports.planning.bindings import links_from
from builder.records.imports.planning.types import field_for
from builder.records.imports.sheets import Column, Sheet
from builder.records.names import find
from builder.records.plan import Plan, PlanField, PlanObject, PlanRelation
from builder.records.schema import Schema, Table

SKIP, NEW = "skip", "new"
TYPES = [type for type, kind in FIELD_TYPES.items() if not kind.read_only]
TYPES = [type for type in TYPES if type not in ("file", "smart_catalog")]

Part = PlanField | PlanRelation


class Editor:
    def __init__(self, plan: Plan, sheets: list[Sheet], schema: Schema) -> None:
        self.plan, self.sheets, self.schema = plan, sheets, schema

    def spec(self, sheet: Sheet) -> PlanObject | None:
        return next((spec for spec in self.plan.objects if spec.key == sheet.key), None)

    def table(self, spec: PlanObject) -> Table | None:
        return find(self.schema.tables, spec.name)

    def destination(self, sheet: Sheet) -> str:
        spec = self.spec(sheet)
        table = spec and self.table(spec)
        return f"table:{table.slug}" if table else NEW if spec else SKIP

    def targets(self) -> dict[str, str]:
        """The names of the tables that can be linked to."""
        new = {
            spec.key: spec.name for spec in self.plan.objects if spec.key and not self.table(spec)
        }
        return {f"table:{table.slug}": table.name for table in self.schema.tables} | new

    def parts(self, spec: PlanObject, column: Column) -> list[Part]:
        parts: list[Part] = [*links_from(self.plan, spec), *spec.fields]
        return [part for part in parts if part.source_column == column.heading]

    def use(self, spec: PlanObject, column: Column) -> str:
        part, table = next(iter(self.parts(spec, column)), None), self.table(spec)
        if part is None:
            return SKIP
        if field := table and find(table.fields, part.name):
            return f"field:{field.slug}"
        if isinstance(part, PlanField):
            return part.type
        target = next((k for k, name in self.targets().items() if name == part.target_object), "")
        return f"{'links' if part.relation_type == 'hasMany' else 'link'}:{target}"

    def apply(self, form: Mapping[str, str]) -> Plan:
        """Names come last, since the other choices were made under the old ones."""
        self.plan.template_name = tidy(form.get("name", "")) or self.plan.template_name
        for sheet in self.sheets:
            if spec := self.spec(sheet):
                for place, column in enumerate(sheet.columns):
                    self._use_column(spec, column, form.get(f"use_{sheet.index}_{place}"))
                    self._name_column(spec, column, form.get(f"name_{sheet.index}_{place}", ""))
        for sheet in self.sheets:
            spec, chosen = self.spec(sheet), form.get(f"destination_{sheet.index}")
            if chosen not in (None, self.destination(sheet)):
                self._send(sheet, str(chosen))
            elif spec and not self.table(spec) and f"name_{sheet.index}" in form:
                spec.is_contact = f"contact_{sheet.index}" in form
                self._name_table(spec, tidy(form[f"name_{sheet.index}"]))
        return self.plan

    def _use_column(self, spec: PlanObject, column: Column, use: str | None) -> None:
        if use is None or use == self.use(spec, column):
            return
        old, new = self.parts(spec, column), self._part(spec, column, use)
        places = [n for n, field in enumerate(spec.fields) if field in old] or [len(spec.fields)]
        spec.fields = [field for field in spec.fields if field not in old]
        self.plan.relations = [link for link in self.plan.relations if link not in old]
        if new and not use.startswith("field:"):
            new.name = distinct(new.name, self._taken(spec))
        if isinstance(new, PlanField):
            spec.fields.insert(places[0], new)
        elif new:
            self.plan.relations.append(new.model_copy(update={"key": spec.key}))

    def _part(self, spec: PlanObject, column: Column, use: str) -> Part | None:
        kind, _, what = use.partition(":")
        if kind == "field" and (table := self.table(spec)):
            return tables.part_for(column, table.field(what))
        if kind in ("link", "links") and what in self.targets():
            return PlanRelation(
                name=column.heading,
                relation_type="hasMany" if kind == "links" else "belongsTo",
                source_object=spec.name,
                target_object=self.targets()[what],
                source_column=column.heading,
            )
        return field_for(column, use) if use in TYPES else None

    def _name_column(self, spec: PlanObject, column: Column, name: str) -> None:
        parts, name = self.parts(spec, column), tidy(name)
        if parts and name and not self.use(spec, column).startswith("field:"):
            others = [each for each in self._taken(spec) if each != parts[0].name]
            if name != (parts[0].label or parts[0].name):
                parts[0].name, parts[0].label = distinct(name, others), ""

    def _taken(self, spec: PlanObject) -> list[str]:
        built = table.fields if (table := self.table(spec)) else []
        parts: list[Part] = [*spec.fields, *links_from(self.plan, spec)]
        return [field.name for field in built] + [part.name for part in parts]

    def _name_table(self, spec: PlanObject, name: str) -> None:
        old = spec.name
        spec.name = distinct(name or old, [each for each in self.targets().values() if each != old])
        for link in self.plan.relations:
            link.source_object = spec.name if link.source_object == old else link.source_object
            link.target_object = spec.name if link.target_object == old else link.target_object
        for field in (field for each in self.plan.objects for field in each.fields):
            field.source_object = spec.name if field.source_object == old else field.source_object

    def _send(self, sheet: Sheet, destination: str) -> None:
        if old := self.spec(sheet):
            self._remove(old)
        if destination == SKIP:
            return
        slug = destination.removeprefix("table:")
        table = None if destination == NEW else self.schema.table(slug)
        proposing.add_sheet(self.plan, sheet, self.schema, table)
        if table is None:
            tables.lead_with_title(self.plan.objects[-1], sheet)
        order: list[str | None] = [each.key for each in self.sheets]
        self.plan.objects.sort(key=lambda spec: order.index(spec.key) if spec.key in order else 0)

    def _remove(self, gone: PlanObject) -> None:
        """Columns that linked to a table that will not be made become fields again."""
        own = links_from(self.plan, gone)
        self.plan.relations = [link for link in self.plan.relations if link not in own]
        self.plan.objects.remove(gone)
        for sheet in self.sheets if not self.table(gone) else []:
            if spec := self.spec(sheet):
                for link in links_from(self.plan, spec):
                    if link.target_object == gone.name and link.source_column:
                        column = sheet.column(link.source_column)
                        self._use_column(spec, column, field_for(column).type)
