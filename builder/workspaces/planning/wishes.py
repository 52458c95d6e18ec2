"""What an author asked for, before it becomes a plan."""

from pydantic import BaseModel

from builder.records.plan import PlanObject
from builder.workspaces.planning.language.names import match_name, tidy


class WishedField(BaseModel):
    label: str
    unit: str = ""
    type: str | None = None  # Only if the author's words settle it.
    required: bool = False
    options: list[str] = []
    formula: str = ""  # In the author's words.
    target: str = ""  # The table that the author says it points to.
    many: bool = False
    values: list[str] = []  # Pasted below it, one for each row.
    said: str = ""  # All that the author wrote about it.

    def absorb(self, later: "WishedField") -> None:
        """Take on what a later sentence adds."""
        for name in ("unit", "type", "required", "options", "formula", "target", "many", "values"):
            if value := getattr(later, name):
                setattr(self, name, value)


class WishedTable(BaseModel):
    name: str
    description: str = ""
    role: str | None = None  # A key of the vocabularies' roles.
    fields: list[WishedField] = []
    listed: bool = False  # The author listed its fields, so it gets no others.
    example: PlanObject | None = None  # The template's table that it follows.
    source: str = ""  # That template, if the whole plan follows it.
    specific: list[str] = []  # The example's fields that suit only the example's own trade.
    titles: list[str] = []  # What the author said its rows are called.
    linked_values: dict[str, list[str]] = {}  # Pasted in the columns that name other tables.

    def field(self, label: str) -> WishedField | None:
        found = match_name(label, (field.label for field in self.fields))
        return next((field for field in self.fields if field.label == found), None)

    def add(self, field: WishedField) -> None:
        if known := self.field(field.label):
            known.absorb(field)
        else:
            self.fields.append(field)


class WishedLink(BaseModel):
    source: str
    target: str
    label: str = ""
    many: bool = False
    example: str = ""  # Its name in the template that it comes from.


class Wishes(BaseModel):
    name: str = ""
    trade: str = ""
    listed: bool = False  # The author listed the tables, so the plan gets no others.
    tables: list[WishedTable] = []
    links: list[WishedLink] = []
    rules: list[str] = []
    ruled_out: list[str] = []
    notices: list[str] = []

    @property
    def names(self) -> list[str]:
        return [table.name for table in self.tables]

    def table(self, name: str) -> WishedTable | None:
        found = match_name(name, self.names)
        return next((table for table in self.tables if table.name == found), None)

    def add_table(self, name: str) -> WishedTable:
        if not (table := self.table(tidy(name))):
            table = WishedTable(name=tidy(name))
            self.tables.append(table)
        return table

    def linked(self, one: str, other: str) -> list[WishedLink]:
        return [link for link in self.links if {link.source, link.target} == {one, other}]
