import json
from unittest.mock import Mock

from builder.records import reading, storage
from builder.records.loading import schemas_of
from builder.records.models import Workspace
from builder.records.querying import Query
from builder.workspaces.planning import Brief
from sketch.business.memory import Blueprint, review_gate
from sketch.business.planning.page import plan_page
from sketch.business.planning.tables import plan_tables
from sketch.business.reading.wishes import read_wishes
from studio.engines.seam import Reply
from tests.any_model import dullest
from tests.conversations.helpers import Talk, design_at_gate, work
from tests.scripted import ScriptedEngine

ABOUT = (
    "We are Muddy Paws, a dog grooming salon, open Tuesday to Saturday 9am to 5pm. A bath is £20."
)
TABLES = "Exactly these tables:\n- Clients: name, phone, email\n- Dogs: name, breed"
BRIEF = f"{ABOUT} I want a page where people can send an enquiry, and a chat assistant.\n{TABLES}"
ANSWERS = {
    "Opening": {
        "headline": "Clean paws and happy tails",
        "about": "We look after the dogs you love.",
        "cards": ["Baths", "Brushing", "Clipping"],
    },
    "Place": {"heading": "Good to know", "kind": "practical"},
    "Line": {"line": "Ask us about it."},
    "Jobs": {"jobs": []},
    "JobDetail": {
        "customer_says": ["Hello.", "Hello."],
        "kind": "create",
        "ask_for": [],
        "private": False,
    },
}


class DullEngine(ScriptedEngine):
    """What is not scripted gets the dullest answer that fits."""

    def complete(self, request):
        if request.schema.__name__ in self.answers:
            return super().complete(request)
        self.requests.append(request)
        schema = request.schema.model_json_schema()
        return Reply(json.dumps(dullest(schema, schema)), 10, 5)


def described(api, brief=BRIEF):
    talk = Talk(api, "business", brief)
    work()
    assert talk.design["turn"]["status"] == "done", talk.design["turn"]
    return talk


def at_review(actor):
    """A business of tables and a page that waits for approval, made without any turn."""
    model = DullEngine(**ANSWERS).session()
    wishes = read_wishes(model, Brief(text=BRIEF))
    proposal, intake = plan_tables(model, wishes, Mock())
    sketch = plan_page(model, wishes)
    gate = review_gate(
        Blueprint(proposal=proposal, intake=intake, sketch=sketch, has_page=True, outline=None)
    )
    design = design_at_gate(actor, gate.type, gate.payload, kind="business")
    design.gates.update(memo=gate.memo)
    return design


def built_table(design, name):
    [schema] = schemas_of([Workspace.objects.get(pk=design["workspace_id"])])
    return next(table for table in schema.tables if table.name == name)


def rows(design, name):
    table = built_table(design, name)
    return [each.values for each in storage.by_id(table, reading.matching_ids(Query(table), 50))]


def form_in(content):
    return next(section for section in content["sections"] if section["kind"] == "form")


def asked_by(gate):
    """The labels on the form, and the inputs of the assistant's first tool."""
    labels = [field["title"] for field in form_in(gate["page"]["content"])["form"]["fields"]]
    return labels, [one["name"] for one in gate["agent"]["tools"][0]["parameters"]]
