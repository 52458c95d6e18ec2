"""A request for a calendar or a board."""

from builder.records.plan import PlanView
from builder.workspaces.card.words import label_of
from builder.workspaces.changing.wording import Reader, without
from builder.workspaces.planning.language.names import tidy

GOES_BY = {"calendar": ("date", "datetime"), "kanban": ("select",)}


class Views(Reader):
    def read(self, clause: str) -> None:
        text, name = self.called(clause)
        type = next((type for type in GOES_BY if self.words.find(text, f"views.{type}")), None)
        if type is None or self.words.find(text, "field", "option"):
            return
        named = self.table_mentions(text)
        tables = [table for _, table in named[:1]] or self.editor.plan.objects
        fit = {t.name: t for t in tables if any(f.type in GOES_BY[type] for f in t.fields)}
        if not fit:
            needed = "a date" if type == "calendar" else "a single choice"
            self.editor.proposal.notice(f"A {type} needs {needed} field. Add one first.")
            return
        table = self.editor.choose(f"Which table is the {type} for?", fit)
        fields = [field for field in table.fields if field.type in GOES_BY[type]]
        said = self.field_mentions(without(text, *(found for found, _ in named)), fields)
        choices = {label_of(field): field for field in [f for _, f in said[:1]] or fields}
        field = self.editor.choose(f"Which field should the {type} go by?", choices)
        if any((view.type, view.group_by) == (type, field.name) for view in table.views):
            self.editor.proposal.notice(f"{table.name} has a {type} by {label_of(field)} already.")
            return
        usual = "Calendar" if type == "calendar" else f"By {label_of(field).lower()}"
        table.views.append(PlanView(type=type, name=tidy(name or usual), group_by=field.name))
