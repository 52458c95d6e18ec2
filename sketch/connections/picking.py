"""The state of the dialog that sets up a form or a list. Nothing is saved until it is done."""

from dataclasses import dataclass, field
from typing import Literal

from django.http import QueryDict

from builder.records.schema import Field, Table, View
from sketch.connections import actions, choosing, looking, matching, sections
from sketch.content import MAX_COLUMNS, MAX_FORM_FIELDS, Section
from sketch.models import Page
from studio.accounts.models import Member

Kind = Literal["form", "list"]


@dataclass(frozen=True)
class Source:
    """A table for a form, or one of its views for a list."""

    workspace: str
    table: Table
    view: View | None = None

    @property
    def key(self) -> str:
        return str(self.view.id if self.view else self.table.id)

    @property
    def name(self) -> str:
        return f"{self.table.name}: {self.view.name}" if self.view else self.table.name


@dataclass
class Row:
    field: Field
    label: str
    required: bool = False

    @property
    def is_always_required(self) -> bool:
        return self.field.required and self.field.type != "checkbox"


@dataclass
class Picker:
    kind: Kind
    section: Section | None  # The one that is being changed.
    sources: list[Source]
    source: Source | None = None
    rows: list[Row] = field(default_factory=list)
    texts: dict[str, str] = field(default_factory=dict)  # `title`, and a form's `button`, `thanks`.

    @property
    def most(self) -> int:
        return MAX_FORM_FIELDS if self.kind == "form" else MAX_COLUMNS

    @property
    def offered(self) -> list[Field]:
        if self.source is None:
            return []
        table, form = self.source.table, self.section and self.section.form
        if self.kind == "list":
            return list(filter(choosing.can_show, table.fields))
        link = (form and looking.link_of(form, table)) or choosing.contact_link(table)
        return choosing.askable(table, link)

    @property
    def spare(self) -> list[Field]:
        chosen = {row.field for row in self.rows}
        return [field for field in self.offered if field not in chosen]

    def choose(self, key: str) -> None:
        """Start from what the section has, or from what is usual for a table that is new to it."""
        self.source = source = next((each for each in self.sources if each.key == key), None)
        if source is None:
            return
        view, table = source.view, source.table
        usual = sections.list_section(view) if view else sections.form_section(table)
        own = self.section and (self.section.form or self.section.listing)
        model = self.section if self.section and own and own.table == table.id else usual
        fields = {field.id: field for field in self.offered}
        parts = model.form.fields if model.form else model.listing.columns if model.listing else []
        self.rows = [
            Row(fields[part.field], part.title, getattr(part, "required", False))
            for part in parts
            if part.field in fields
        ]
        words = self.section or usual
        self.texts = {"title": words.title}
        if words.form:
            self.texts |= {"button": words.form.button, "thanks": words.form.thanks}

    def take(self, sent: QueryDict) -> None:
        """What is in the dialog, with the button that was pressed applied to it."""
        self.choose(sent.get("source", ""))
        if self.source is None or sent.get("table") != str(self.source.table.id):
            return
        fields = {str(field.id): field for field in self.offered}
        self.texts = {name: sent.get(name, text) for name, text in self.texts.items()}
        ids = [id for id in dict.fromkeys(sent.getlist("field")) if id in fields]
        verb, _, subject = sent.get("do", "").partition(" ")
        if verb == "add" and (added := sent.get("spare", "")) in fields.keys() - ids:
            ids.append(added)
        elif subject in ids:
            at = ids.index(subject)
            ids.remove(subject)
            if verb != "remove":
                ids.insert(max(0, at + (1 if verb == "down" else -1)), subject)
        required = sent.getlist("required")
        self.rows = [
            Row(fields[id], sent.get(f"label-{id}", fields[id].label), id in required) for id in ids
        ]

    def save(self, page: Page, source: Source, *, actor: Member) -> None:
        choices = [actions.Choice(row.field.id, row.label, row.required) for row in self.rows]
        table, section_id = source.table, self.section.id if self.section else ""
        if source.view:
            actions.set_list(
                page,
                workspace_id=table.workspace_id,
                table_id=table.id,
                view_id=source.view.id,
                choices=choices,
                section_id=section_id,
                title=self.texts["title"],
                actor=actor,
            )
        else:
            actions.set_form(
                page,
                workspace_id=table.workspace_id,
                table_id=table.id,
                choices=choices,
                section_id=section_id,
                actor=actor,
                **self.texts,
            )


def open_picker(page: Page, kind: Kind, section_id: str) -> Picker:
    section = actions.section_of(page.content, section_id, kind) if section_id else None
    sources = [
        Source(workspace.name, table, view)
        for table, workspace in matching.all_tables().items()
        for view in ([None] if kind == "form" else [v for v in table.views if v.type == "table"])
    ]
    sources.sort(key=lambda source: source.workspace.lower())
    picker = Picker(kind, section, sources)
    if section and section.form:
        picker.choose(str(section.form.table))
    elif section and section.listing:
        picker.choose(str(section.listing.view))
    return picker
