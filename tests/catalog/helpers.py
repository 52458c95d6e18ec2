import uuid

from builder.records.build import build_workspace
from builder.records.plan import Plan
from builder.workspaces.sharing.actions import share_workspace
from catalog.actions.review import publish
from catalog.content import Content
from studio.accounts.models import Member, Organisation, Role, User
from studio.accounts.tenancy import acting_for

TEMPLATES = "/api/v1/object-template"


def key():
    return str(uuid.uuid4())


def zeppelins(name="Zeppelin tours"):
    """Three tables, with a link, a lookup, a formula, two rules and linked samples."""
    landed = {"type": "status_changed", "field": "stage", "to_value": "Landed"}
    thank = {"type": "create_record", "target_object": "Chore", "field": "title", "value": "Thank"}
    passenger = {
        "name": "Passenger",
        "is_contact": True,
        "fields": [{"name": "name", "type": "text"}, {"name": "email", "type": "email"}],
        "sample_rows": [{"name": "Ada Sample", "email": "ada@example.com"}, {"name": "Bo Sample"}],
    }
    flight = {
        "name": "Flight",
        "fields": [
            {"name": "title", "type": "text", "required": True},
            {"name": "stage", "type": "select", "options": ["Booked", "Landed"]},
            {"name": "fare", "type": "currency", "required": True},
            {"name": "return_fare", "type": "calculation", "formula": "{fare} * 2"},
            {"name": "note", "type": "text"},
            {"name": "last_chore", "type": "smart_catalog", "source_object": "Chore"},
        ],
        "sample_rows": [
            {"title": "Over the lake", "fare": "90", "passenger": "Ada Sample"},
            {"title": "Over the hills", "fare": "120", "passenger": "Bo Sample"},
        ],
    }
    chore = {"name": "Chore", "fields": [{"name": "title", "type": "text"}]}
    return {
        "template_name": name,
        "category": "aviation",
        "description": "Sightseeing by airship.",
        "objects": [passenger, flight, chore],
        "relations": [
            {"name": "passenger", "source_object": "Flight", "target_object": "Passenger"}
        ],
        "automations": [
            {
                "name": "Note the landing",
                "object": "Flight",
                "trigger": landed,
                "action": {"type": "update_field", "field": "note", "value": "Safe"},
            },
            {"name": "Say thanks", "object": "Flight", "trigger": landed, "action": thank},
        ],
    }


def template_file(**changes):
    envelope = {"format": "sayso-template", "version": 1, "kind": "workspace", "slug": "zeppelins"}
    return envelope | {"name": "Zeppelin tours", "plan": zeppelins()} | changes


def build(actor, plan=None):
    plan = Plan.model_validate(plan or zeppelins())
    return build_workspace(plan, actor=actor, creation_key=key()).workspace


def share(workspace, actor, **more):
    return share_workspace(workspace, actor=actor, source="button", **more)


def make_super_admin():
    user = User.objects.create_superuser("admin@example.com")
    organisation = Organisation.objects.create(name="Operators")
    with acting_for(organisation):
        return Member.objects.create(organisation=organisation, user=user, role=Role.OWNER)


def share_and_publish(workspace, actor, admin):
    return publish(share(workspace, actor), reviewer=admin.user)


def broken_template():
    """Pending, but no longer buildable: as if it had been shared before a limit changed."""
    plan = Plan.model_validate(zeppelins())
    plan.objects[1].fields[3].formula = "{altitude} * 2"
    content = Content("workspace", "Broken", "Other", "", plan.model_dump())
    template = content.as_template(slug="broken", series="broken", source="api")
    template.save()
    return template


def slugs(response):
    assert response.status_code == 200, response.content
    return [template["slug"] for template in response.json()["results"]]


def install(api, slug, **options):
    return api.post(f"{TEMPLATES}/{slug}/install", {"creation_key": key()} | options)


def records(api, workspace_id, table):
    listed = api.get(f"/api/v1/workspaces/{workspace_id}/objects/{table}/records")
    return listed.json()["results"]
