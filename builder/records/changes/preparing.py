"""Working out all that an edit would do. Nothing here writes."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from functools import cached_property

from pydantic import BaseModel

from builder.records.changes import columns, refusals
from builder.records.changes.converting import Conversion, Outcome, alters_values
from builder.records.changes.drafting import Stored, redraft
from builder.records.changes.keys import columns_of, key_of, keyed
from builder.records.changes.merging import rebased, with_renames_followed
from builder.records.changes.renaming import Options, names_in, renamed
from builder.records.limits import MAX_NAME
from builder.records.loading import schemas_of
from builder.records.models import Workspace
from builder.records.names import fold, label_for
from builder.records.plan import Plan, PlanField
from builder.records.region import Region
from builder.records.schema import Field, Schema, Table
from builder.records.snapshot import structure_of
from builder.records.validation import Draft
from studio.text import numbered

KEPT = " (not converted)"


class Edit(BaseModel):
    plan: Plan
    # The plan that was edited. Given it, whatever else has changed since then is kept.
    base: Plan | None = None
    renamed_options: Options = {}


@dataclass
class Prepared:
    workspace: Workspace
    region: Region
    stored: Stored
    before: Plan
    plan: Plan
    draft: Draft
    options: Options
    outcomes: dict[int, Outcome] = field(default_factory=dict)  # By field id.
    kept: dict[int, Field] = field(default_factory=dict)  # Where its unfit values go.

    @property
    def old(self) -> Schema:
        return self.stored.schema

    @property
    def new(self) -> Schema:
        return self.draft.schema

    @cached_property
    def followed(self) -> set[str | None]:
        """The keys of the formulas, views and rules that differ in no more than renames."""

        def meanings(plan: Plan) -> dict[str | None, object]:
            formulas = {f.key: f.formula for table in plan.objects for f in table.fields}
            views = {view.key: view for table in plan.objects for view in table.views}
            return {**formulas, **views, **{rule.key: rule for rule in plan.automations}}

        before = meanings(renamed(self.before, names_in(self.plan), self.options))
        return {key for key, now in meanings(self.plan).items() if before.get(key) == now}

    def pairs(self) -> Iterator[tuple[Field, Field]]:
        """Each field that has a column already, as it is and as it would be."""
        for new in self.new.fields:
            if old := self.stored.fields.get(new.id):
                yield old, new

    def removed(self) -> list[Table | Field]:
        """A removed table's fields go with it, and are not listed."""
        tables, fields = {t.id for t in self.new.tables}, {f.id for f in self.new.fields}
        staying = [self.stored.tables[table.id] for table in self.new.tables if table.id > 0]
        return [
            *(table for table in self.old.tables if table.id not in tables),
            *(field for table in staying for field in table.fields if field.id not in fields),
        ]

    def conversion(self, old: Field, new: Field) -> Conversion:
        return Conversion(old, new, self.options.get(key_of(old), {}), self.region)


def prepare(
    workspace: Workspace, edit: Edit, amend: Callable[[Prepared], None] | None = None
) -> Prepared:
    """For a workspace that was just fetched. `amend` may overrule the conversions."""
    stored = Stored(schemas_of([workspace])[0])
    current = structure_of(workspace, stored.schema)
    base, options = edit.base or current, edit.renamed_options
    edited = keyed(edit.plan, base)
    refusals.check_options(base, edited, options)
    plan = rebased(base, with_renames_followed(base, edited, options), current, options)
    for table in plan.objects:
        table.sample_rows = []
    region = Region.of(workspace.organisation)
    prepared = Prepared(workspace, region, stored, current, plan, redraft(plan, stored), options)
    refusals.check(prepared)
    for old, new in prepared.pairs():
        # A calculation from the trash is worked out afresh, whatever its column holds.
        stale = old.formula and stored.is_trashed(old)
        if not stale and alters_values(old, new, options.get(key_of(old), {})):
            prepared.outcomes[old.id] = prepared.conversion(old, new).run(columns.read(old))
    if amend:
        amend(prepared)
    _keep_unfit(prepared)
    return prepared


def _keep_unfit(prepared: Prepared) -> None:
    """Values that do not convert go to a new field beside their own, where people see them."""
    unfit = [new for _, new in prepared.pairs() if _has_unfit(prepared, new)]
    for new in unfit:
        table = next(spec for spec in prepared.plan.objects if spec.key == new.table.slug)
        others = columns_of(prepared.plan, table)
        taken = {fold(name) for each in others for name in (each.label, label_for(each.name))}
        stem = new.label[: MAX_NAME - len(KEPT) - 4] + KEPT
        name = next(name for name in numbered(stem) if fold(name) not in taken)
        keys = [spec.key for spec in table.fields]
        place = keys.index(key_of(new)) + 1 if key_of(new) in keys else len(keys)
        table.fields.insert(place, PlanField(key=f"kept {new.id}", name=name, type="long_text"))
    if unfit:
        prepared.draft = redraft(prepared.plan, prepared.stored)
        prepared.draft.check()
    for new in unfit:
        kept = prepared.draft.parts[f"kept {new.id}"]
        assert isinstance(kept, Field)
        prepared.kept[new.id] = kept


def _has_unfit(prepared: Prepared, field: Field) -> bool:
    return field.id in prepared.outcomes and bool(prepared.outcomes[field.id].unfit)
