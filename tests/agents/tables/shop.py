"""A repair shop's workspace, and tools on its tables."""

from datetime import date

from builder.agents.parsing import parse
from builder.agents.runtime.dialogue.guards import run_checked
from builder.agents.shapes.tools import Tool
from builder.agents.tables.fitting import fitted
from builder.agents.tools.connections import Context
from builder.records import reading, writing
from builder.records.build import build_workspace
from builder.records.loading import schema_of
from builder.records.plan import Plan

ANA, BEN = "ana@example.com", "ben@example.com"


def field(name, type="text", **more):
    return {"name": name, "type": type, **more}


PLAN = {
    "template_name": "Repair shop",
    "objects": [
        {
            "name": "Customers",
            "is_contact": True,
            "fields": [field("name"), field("email", "email"), field("phone", "phone")],
        },
        {
            "name": "Bookings",
            "fields": [
                field("title"),
                field("starts", "datetime"),
                field("status", "select", options=["Booked", "Done", "Cancelled"]),
                field("margin", "currency"),
                field("notes", "long_text"),
            ],
        },
        {
            "name": "Enquiries",
            "fields": [
                field("name", required=True),
                field("email", "email"),
                field("message", "long_text"),
                field("topic", "select", options=["Repair", "Hire"]),
                field("budget", "currency"),
                field("status", "select", options=["New", "Answered"]),
            ],
        },
        {
            "name": "Services",
            "fields": [field("service"), field("price", "currency"), field("cost", "currency")],
            "sample_rows": [{"service": "Respray", "price": "1"}],
        },
        {"name": "Tasks", "fields": [field("task")]},
    ],
    "relations": [
        {"name": "customer", "source_object": "Bookings", "target_object": "Customers"},
        {"name": "service", "source_object": "Bookings", "target_object": "Services"},
    ],
    "automations": [
        {
            "name": "Follow up",
            "object": "Enquiries",
            "trigger": {"type": "record_created"},
            "action": {"type": "create_record", "target_object": "Tasks"},
        }
    ],
}


class Shop:
    def __init__(self, actor, key="shop"):
        self.actor = actor
        built = build_workspace(Plan.model_validate(PLAN), creation_key=key, actor=actor)
        self.workspace = built.workspace

    def table(self, slug):
        return schema_of(self.workspace).table(slug)

    def id(self, path):
        table, slug = path.split(".")
        return self.table(table).field(slug).id

    def add(self, table, **values):
        return writing.create_record(self.table(table), values, actor=self.actor).record

    def rows(self, table, *slugs):
        records = reading.list_records(self.table(table), limit=500).records
        return [tuple(each.values[slug] for slug in slugs) for each in records if not each.sample]

    def place(self, table):
        return {"workspace": str(self.workspace.pk), "table": self.table(table).id}

    def connection(self, table, action, *, owner="", fixed=None, **settings):
        """Fields are named by slug, and `#` is the record's number."""
        for group in {"match", "write", "contact", "show"} & settings.keys():
            among = "customers" if group == "contact" else table
            slugs = settings[group].split()
            settings[group] = [{"field": 0 if s == "#" else self.id(f"{among}.{s}")} for s in slugs]
        if owner == "customer":
            link = self.id("bookings.customer")
            settings["owner"] = {"link": link, "field": self.id("customers.email")}
        elif owner:
            settings["owner"] = {"field": self.id(f"{table}.{owner}")}
        settings["fixed"] = [
            {"field": self.id(f"{table}.{slug}"), "value": value}
            for slug, value in (fixed or {}).items()
        ]
        return {"kind": "table", "action": action, **self.place(table), **settings}

    def tool(self, table, action, *, name="", **settings):
        connection = self.connection(table, action, **settings)
        named = {"name": name or f"{action}_{table}", "description": "Uses the table."}
        return fitted(parse(Tool, named | {"connection": connection}))

    def enquiring(self):
        return self.tool("enquiries", "create", owner="email", write="name email message")


def call(tool, *, subject="", live=True, memory=None, unattended=False, **arguments):
    context = Context(date(2026, 3, 1), {} if memory is None else memory, live, subject, unattended)
    return run_checked(tool, arguments, context)


def agent_with(*tools, type="chat", **more):
    procedures = [
        {
            "key": tool.name,
            "name": "Take an enquiry",
            "when": "The customer wants to leave an enquiry.",
            "steps": [{"text": "Use it.", "tool": tool.name}],
        }
        for tool in tools[: type == "chat"]
    ]
    capabilities = {"identity": {}} if type == "chat" else {}
    content = {"type": type, "name": "Desk", "procedures": procedures, "capabilities": capabilities}
    return content | {"tools": [tool.model_dump(mode="json") for tool in tools]} | more
