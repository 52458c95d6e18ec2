"""Sample rows link to each other by title, so the links must follow when a title changes."""

from builder.records.names import find, fold
from builder.records.plan import Plan, PlanObject, SampleValue
from builder.records.validation import Draft, draft_of
from builder.workspaces.card.references import columns_of, same, target_of


def as_list(value: SampleValue) -> list[str]:
    if isinstance(value, list):
        return value
    return [] if value is None or value == "" else [str(value)]


class Titles:
    """The titles in a plan as they stood before an edit."""

    def __init__(self, plan: Plan, draft: Draft) -> None:
        self.plan = plan
        self.before = [
            (spec, _title_field(spec), list(spec.sample_rows), titles)
            for spec, titles in zip(plan.objects, draft.sample_titles.values(), strict=False)
        ]

    def carry(self) -> list[str]:
        """Update the links, and say where another field has become the title."""
        draft = draft_of(self.plan)
        effects = []
        for spec, table in zip(self.plan.objects, draft.schema.tables, strict=False):
            for earlier, field, rows, titles in self.before:
                if earlier is not spec:
                    continue
                now = dict(zip(map(id, spec.sample_rows), draft.sample_titles[table], strict=False))
                pairs = zip(rows, titles, strict=False)
                self._relink(spec.name, {fold(old): now.get(id(row), old) for row, old in pairs})
                had_a_title = field is not None or any(titles)
                if had_a_title and field != _title_field(spec):
                    effects.append(
                        f"{table.title.label} will become the title of each {spec.name}."
                    )
        return effects

    def _relink(self, target: str, titles: dict[str, str]) -> None:
        titles = {old: new for old, new in titles.items() if new and old != fold(new)}
        for table in self.plan.objects if titles else []:
            links = [c for c in columns_of(self.plan, table) if same(target_of(c), target)]
            for row in table.sample_rows:
                for name, value in row.items():
                    if value and find(links, name):
                        new = [titles.get(fold(title), title) for title in as_list(value)]
                        row[name] = new if isinstance(value, list) else new[0]


def _title_field(table: PlanObject) -> str | None:
    """The key of a table's title field, or None if the build will add one."""
    return next((field.key for field in table.fields if field.type == "text"), None)
