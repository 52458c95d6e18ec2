"""One of everything that an address can name. Each is made by one author, in one organisation."""

import uuid

from django.core.files.uploadedfile import SimpleUploadedFile
from django.utils import timezone

from builder.agents.connecting.secrets import set_secret
from builder.agents.demos.models import Demo
from builder.agents.demos.preview.previews import start_preview
from builder.agents.library import add_saved_tool
from builder.agents.publishing import transcripts
from builder.agents.runtime import conversations
from builder.agents.runtime.background import activation
from builder.agents.runtime.testing.runs import start_run
from builder.agents.verifying.models import Passkey
from builder.records import saved_views, writing
from builder.records.answers.home import tiles_of
from builder.records.models import Change, RuleRun, StoredRule, TrashedRecord
from catalog.models import Status, Template
from sketch.access import page_of
from sketch.connections import matching
from sketch.connections import sections as connected
from sketch.connections.actions import add_section
from sketch.editing import add_picture
from sketch.look import Style
from sketch.publishing.actions import publish as publish_page
from sketch.publishing.models import Publication
from sketch.sharing.actions import share_page
from sketch.starting import start_from
from studio.accounts import invitations
from studio.accounts.models import Invitation, Role
from studio.accounts.tokens import issue_token
from studio.conversations.designs import create_design
from studio.conversations.sources import add_source
from studio.references.uploads import save_upload
from tests.agents.demos.examples import DemoTalk
from tests.agents.editor.examples import make_agent
from tests.agents.publishing.shop import Visitor, published
from tests.catalog.helpers import share
from tests.conftest import seat
from tests.conversations.helpers import design_at_gate
from tests.records import plans
from tests.records.changes.helpers import Hotel
from tests.records.imports import helpers as importing
from tests.sketch.business.examples import at_review
from tests.sketch.pages.samples import first_draft, florist, photograph

# Beside the ids and links, these must never reach an outsider.
PRIVATE_WORDS = ["Wild Stem", "Bike shop", "Fernway", "colleague@", "invited@", "their_key"]


def make_world(author, api):
    """What each `{name}` in the table of routes stands for."""
    parts = (accounts, designs, records, agents, page, starters)
    return {name: id for part in parts for name, id in part(author).items()} | demo(author, api)


def accounts(author):
    issue_token(author, "Theirs")
    secret = invitations.invite("invited@example.com", Role.EDITOR, actor=author)
    return {
        "organisation": author.organisation_id,
        "member": seat(author.organisation, "colleague@example.com", Role.EDITOR).pk,
        "token": author.tokens.latest("pk").pk,
        "invitation": Invitation.objects.get().pk,
        "invitation_link": secret,
    }


def designs(author):
    design = design_at_gate(author, "plan", {"plan": plans.sales()})
    source, _ = add_source(design, _file(), source_id=uuid.uuid4(), actor=author)
    of_agent, _ = create_design(type="chat", prompt="", creation_key="agent", actor=author)
    return {
        "design": design.pk,
        "gate": design.open_gate.pk,
        "source": source.source_id,
        "agent_design": of_agent.pk,
        "business": at_review(author).pk,
        "upload": save_upload(_file(), actor=author).pk,
    }


def records(author):
    hotel = Hotel(author)
    template = share(hotel.workspace, author)
    change = hotel.change(hotel.removing("booking.extras"))
    table, rule = hotel["booking"], StoredRule.objects.get()
    calendar = {"type": "calendar", "group_by": "arrives"}
    hotel.edit(hotel.all("booking")[0], note="Changed")
    writing.delete_record(table, hotel.third.id, actor=author)
    job = importing.imported(author, "name,age\nAda,1\nBo,2,3\n", hotel.workspace)
    return {
        "workspace": hotel.workspace.pk,
        "record": hotel.first.id,
        "history": Change.objects.filter(table=table.id, record_id=hotel.first.id).latest("pk").pk,
        "kanban": next(view.id for view in table.views if view.type == "kanban"),
        "calendar": saved_views.create_view(table, calendar, actor=author).id,
        "tile": tiles_of(hotel.workspace)[0].id,
        "rule": hotel.plan.automations[0].key,
        "rule_run": RuleRun.objects.filter(rule=rule).latest("pk").pk,
        "change": change.pk,
        "trashed": hotel.trashed()["booking.extras"].pk,
        "trashed_record": TrashedRecord.objects.get().pk,
        "import": job.uid,
        "template": template.slug,
    }


def agents(author):
    agent, background = published(author), make_agent(author, "background")
    copilot = published(author, "copilot")
    test_run = start_run(agent, actor=author)
    result = test_run.results.create(test_id=agent.tests.get().pk, title="Tracks", verdict="failed")
    run = background.background_runs.create(revision=background.draft, trigger="test")
    visitor = Visitor(agent)
    visitor.start()
    passkey = Passkey.objects.create(
        email="customer@example.com", public_key=b"", consented_at=timezone.now()
    )
    secret = set_secret("their_key", server="https://example.com", value="hush", actor=author)
    return {
        "agent": agent.pk,
        "test": agent.tests.get().pk,
        "test_run": test_run.pk,
        "result": result.pk,
        "try_out": conversations.start_try_out(agent, actor=author).pk,
        "saved_tool": add_saved_tool(agent.draft.config.tools[0], actor=author).pk,
        "tool": agent.draft.config.tools[0].model_dump(mode="json"),
        "secret": secret.name,
        "passkey": passkey.pk,
        "chat_link": visitor.token,
        "visit": visitor.id,
        "visitor_key": visitor.key,
        "copilot": copilot.pk,
        "call": transcripts.start_for_customer(copilot, actor=author).pk,
        "background": background.pk,
        "run": run.pk,
        "hook_link": activation.activate(background, actor=author).secret,
    }


def page(author):
    design, _ = start_from(florist(), Style(), title="Wild Stem", creation_key="page", actor=author)
    picture = SimpleUploadedFile("shop.jpg", photograph(size=(60, 40)))
    add_picture(page_of(design), picture, actor=author)
    table = next(iter(matching.all_tables()))
    form, listing = connected.form_section(table), connected.list_section(table.views[0])
    for section in (form, listing):
        add_section(page_of(design), section, actor=author)
    made = page_of(design)
    publish_page(made, actor=author)
    sections = made.versions.latest("number").typed_content.sections
    items = [item for section in sections for item in section.items]
    return {
        "page": design.pk,
        "picture": made.pictures.get().digest,
        "picture_item": next(item.id for item in items if item.picture),
        "page_template": share_page(made, actor=author, source="button").slug,
        "form": form.id,
        "list": listing.id,
        "page_link": Publication.objects.get().token,
    }


def starters(author):
    """These belong to nobody."""
    design, _ = start_from(first_draft(), Style(), title="Dogs", creation_key="dogs", actor=author)
    share_page(page_of(design), actor=author, source="button").move_to(Status.PUBLISHED)
    return {f"{each.kind}_starter": each.slug for each in Template.objects.published()}


def demo(author, api):
    talk = DemoTalk(api)
    talk.build()
    talk.hand_off()
    made = Demo.objects.get(pk=talk.demo_id)
    return {"demo": made.pk, "preview": start_preview(made, actor=author).pk}


def _file():
    return SimpleUploadedFile("notes.txt", b"Nobody else may read this.")
