"""Plans for the tests, and short ways to build and use them."""

from uuid import uuid4

from builder.records import reading, writing
from builder.records.build import build_workspace
from builder.records.loading import schema_of
from builder.records.validation import parse_plan

STAGES = ["New", "Qualified", "Won", "Lost"]


def field(name, type="text", **more):
    return {"name": name, "type": type, **more}


def formula(name, text):
    return field(name, "calculation", formula=text)


def table(name, *fields, **more):
    return {"name": name, "fields": list(fields), **more}


def link(name, source, target, type="belongsTo"):
    return {"name": name, "relation_type": type, "source_object": source, "target_object": target}


def rule(name, table, trigger, action):
    return {"name": name, "object": table, "trigger": trigger, "action": action}


def created():
    return {"type": "record_created"}


def becomes(field, value):
    return {"type": "status_changed", "field": field, "to_value": value}


def changes(field):
    return {"type": "field_changed", "field": field}


def sets(field, value):
    return {"type": "update_field", "field": field, "value": value}


def creates(table, field=None, value=None):
    return {"type": "create_record", "target_object": table, "field": field, "value": value}


def plan(*tables, links=(), rules=()):
    return {
        "template_name": "Sales",
        "objects": list(tables),
        "relations": list(links),
        "automations": list(rules),
    }


def sales():
    return plan(
        table(
            "Client",
            field("name", required=True),
            field("email", "email"),
            is_contact=True,
            sample_rows=[{"name": "Ada", "email": "ada@example.com"}, {"name": "Grace"}],
        ),
        table(
            "Deal",
            field("title"),
            field("number", "serial_number"),
            field("stage", "select", options=list(STAGES)),
            field("quantity", "number"),
            field("price", "currency"),
            formula("total", "{quantity} * {price}"),
            field("note"),
            sample_rows=[
                {
                    "title": "First",
                    "stage": "Won",
                    "quantity": 3,
                    "price": 0.1,
                    "client": "Ada",
                    "watchers": ["Ada", "Grace"],
                }
            ],
        ),
        table("Task", field("title")),
        links=[
            link("client", "Deal", "Client"),
            link("deal", "Task", "Deal"),
            link("watchers", "Deal", "Client", "hasMany"),
        ],
        rules=[
            rule("Note a win", "Deal", becomes("stage", "Won"), sets("note", "Send the invoice")),
            rule("Thank", "Deal", becomes("stage", "Won"), creates("Task", "title", "Say thanks")),
        ],
    )


class Built:
    """A built plan, used by one member. Tables are named by slug."""

    def __init__(self, data, actor):
        self.actor = actor
        built = build_workspace(parse_plan(data), actor=actor, creation_key=str(uuid4()))
        self.workspace, self.steps = built.workspace, built.steps

    def __getitem__(self, slug):
        return schema_of(self.workspace).table(slug)

    def add(self, slug, /, **values):
        return writing.create_record(self[slug], values, actor=self.actor).record

    def edit(self, record, /, **values):
        return writing.update_record(record.table, record.id, values, actor=self.actor)

    def all(self, slug, **query):
        return reading.list_records(self[slug], **query).records

    def titles(self, slug, **query):
        return [record.title for record in self.all(slug, **query)]

    def url(self, slug):
        return f"/api/v1/workspaces/{self.workspace.pk}/objects/{slug}/records"
