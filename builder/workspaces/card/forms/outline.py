"""The parts that an outline has: the workspace's name, its tables and its links."""

from django import forms

from builder.workspaces.card import edits
from builder.workspaces.card.edits import Edited
from builder.workspaces.card.forms.base import EditForm, picker, text_input, within
from builder.workspaces.card.references import same
from builder.workspaces.card.words import label_of, link_phrase


class WorkspaceForm(EditForm):
    part = noun = "workspace"
    adding = False
    removable = False

    name = text_input("Name")
    description = text_input("Description", rows=3)

    def prepare(self) -> None:
        self.initial = {"name": self.plan.template_name, "description": self.plan.description}

    def save(self) -> Edited:
        return edits.save_workspace(self.plan, **self.cleaned_data)


class TableForm(EditForm):
    part = noun = "table"

    name = text_input("Name", help="What you call one of them, such as Invoice.")
    description = text_input("Description", rows=2)
    is_contact = forms.BooleanField(
        label="These are people",
        required=False,
        help_text="People get fields for messaging, such as a WhatsApp number.",
    )

    def prepare(self) -> None:
        if table := self.existing(self.plan.objects):
            self.initial = table.model_dump(include=set(self.fields))

    @property
    def subject(self) -> str:
        return f"the table {self.initial['name']}"

    def save(self) -> Edited:
        return edits.save_table(self.plan, self.address.item, **self.cleaned_data)

    def remove(self) -> Edited:
        return edits.remove_table(self.plan, within(self.plan.objects, self.address.item))


class LinkForm(EditForm):
    part = noun = "link"
    layout = "workspaces/card/forms/link.html"

    label = text_input(
        "Name of the link",
        help="Optional. It helps where the table’s name says too little, as in Referred by.",
    )

    def prepare(self) -> None:
        tables = [("", "Choose a table"), *self.table_choices()]
        self.fields["source"] = picker("Each", tables)
        self.fields["kind"] = picker("has", [("belongsTo", "one"), ("hasMany", "many")])
        self.fields["target"] = picker("of", tables)
        if link := self.existing(self.plan.relations):
            self.initial = {
                "source": self.table_choice(link.source_object),
                "kind": link.relation_type,
                "target": self.table_choice(link.target_object),
                "label": "" if same(label_of(link), link.target_object) else label_of(link),
            }

    @property
    def subject(self) -> str:
        return link_phrase(self.plan.relations[within(self.plan.relations, self.address.item)])

    def save(self) -> Edited:
        return edits.save_link(self.plan, self.address.item, **self.cleaned_data)

    def remove(self) -> Edited:
        return edits.remove_link(self.plan, within(self.plan.relations, self.address.item))
