from builder.records import reading, storage
from builder.records.loading import schemas_of
from builder.records.models import Workspace
from builder.records.querying import Query
from tests.conversations.helpers import Talk, work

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
    "Jobs": {"jobs": []},
    "JobDetail": {
        "customer_says": ["Hello.", "Hello."],
        "kind": "create",
        "ask_for": [],
        "private": False,
    },
}


def described(api, brief=BRIEF):
    talk = Talk(api, "business", brief)
    work()
    assert talk.design["turn"]["status"] == "done", talk.design["turn"]
    return talk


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
