"""A small workspace with a field of every type, for the tests of pages and of the browser."""

from builder.records import reading, writing
from builder.records.build import build_workspace
from builder.records.fields import FIELD_TYPES
from builder.records.loading import schema_of
from builder.records.validation import parse_plan
from builder.records.views.places import record_url, table_url

STAGES = ["New", "Packed", "Sent", "Lost"]
EXTRAS = {
    "text": {"name": "title", "label": "Title", "required": True},
    "select": {"name": "stage", "label": "Stage", "options": STAGES},
    "multi_select": {"options": ["Gift", "Fragile, very", "Rush"]},
    "smart_catalog": {"source_object": "Product"},
    "calculation": {"formula": "{number} * {currency}"},
}


def rule(name, when, field, value):
    return {
        "name": name,
        "object": "Order",
        "trigger": {"type": "status_changed", "field": "stage", "to_value": when},
        "action": {"type": "update_field", "field": field, "value": value},
    }


def link(name, kind, target):
    ends = {"source_object": "Order", "target_object": target}
    return {"name": name.lower(), "label": name, "relation_type": kind, **ends}


def plan(rules):
    name = {"name": "name", "label": "Name", "type": "text"}
    every_type = [
        {"name": key, "label": kind.label, "type": key, **EXTRAS.get(key, {})}
        for key, kind in FIELD_TYPES.items()
    ]
    products = [{"name": "Teapot"}, {"name": "Kettle"}]
    return {
        "template_name": "Shop",
        "objects": [
            {"name": "Order", "fields": every_type},
            {"name": "Customer", "is_contact": True, "fields": [name]},
            {"name": "Product", "fields": [name], "sample_rows": products},
        ],
        "relations": [
            link("Customer", "belongsTo", "Customer"),
            link("Extras", "hasMany", "Product"),
        ],
        "automations": rules or [rule("Tick when sent", "Sent", "checkbox", "true")],
    }


LOOP = [rule("There", "Packed", "stage", "Sent"), rule("Back", "Sent", "stage", "Packed")]


class Shop:
    def __init__(self, actor, rules=None):
        self.actor = actor
        built = build_workspace(parse_plan(plan(rules)), actor=actor, creation_key="shop")
        self.workspace = built.workspace
        self.orders, self.customers, self.products = schema_of(self.workspace).tables
        self.kanban = self.orders.views[1]
        self.url = f"/workspaces/{self.workspace.pk}"
        self.grid_url = table_url(self.orders)
        self.new_url = table_url(self.orders, "new-record")
        self.kanban_url = table_url(self.orders, view=self.kanban.id)
        self.move_url = f"{self.grid_url}/kanban/{self.kanban.id}/move"

    def add(self, table, **values):
        return writing.create_record(table, values, actor=self.actor).record

    def order(self, title="First order", **values):
        return self.add(self.orders, title=title, **values)


def url_of(record, name="record"):
    return record_url(record.table, record.id, name)


def values_of(record):
    return reading.get_record(record.table, record.id).values


def all_of(table):
    return reading.list_records(table).records
