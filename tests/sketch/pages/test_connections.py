"""Lists, the agent, the ways to set connections up, and what changes to a workspace do to them."""

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from builder.agents.publishing import versions
from builder.records import saved_views
from builder.records.changes import actions as changes
from builder.records.changes.keys import named_in
from builder.records.changes.preparing import Edit
from builder.records.changes.pruning import without
from builder.records.workspaces import delete_workspace
from sketch import editing, history
from sketch.connections import actions, looking
from sketch.publishing.actions import publish, withdraw
from sketch.sharing.plans import plan_of
from studio.accounts.tenancy import acting_for
from studio.errors import Conflict, Invalid
from tests.agents.publishing.shop import published
from tests.records.plans import Built
from tests.sketch.pages.joinery import PLAN, Joinery

ADA = {"Name": "Ada", "Email": "ada@example.com"}


@pytest.fixture
def joinery(owner):
    return Joinery(owner)


def change(joinery, key, *, renamed=None, **settings):
    """With no settings, the part is removed."""
    joinery.workspace.refresh_from_db()
    plan = changes.current_plan(joinery.workspace)
    vars(named_in(plan)[key]).update(settings)
    options = {key: renamed} if renamed else {}
    edit = Edit(plan=plan if settings else without(plan, [key]), renamed_options=options)
    changes.make_change(joinery.workspace, edit, actor=joinery.actor)


def show_view(joinery, **settings):
    view = saved_views.create_view(joinery["service"], settings, actor=joinery.actor)
    actions.set_list(
        joinery.page,
        workspace_id=joinery.workspace.pk,
        table_id=view.table.id,
        view_id=view.id,
        section_id=joinery.page.content.first("list").id,
        actor=joinery.actor,
    )
    return view


def test_a_list_shows_the_chosen_columns_of_real_records_as_they_are_now(joinery):
    visitor = joinery.visitor()
    assert "nothing here" in visitor.response.text and "Made-up" not in visitor.response.text

    joinery.add("service", name="<b>Door", price=120, cost=77, supplier_email="mill@example.com")

    html = visitor.open()
    assert "&lt;b&gt;Door" in html and "$120.00" in html
    assert "$77" not in html and "mill@" not in html


def test_a_list_follows_its_view_and_is_bounded_in_rows_and_queries(joinery, monkeypatch):
    monkeypatch.setattr(looking, "MAX_ROWS", 2)
    for price in (5, 20, 40, 30):
        joinery.add("service", name=f"Job{price}", price=price)
    cheap = {"conditions": [{"field": "name", "operator": "is_not", "value": "Job40"}]}
    show_view(joinery, name="Public", where=cheap, sort="-price")
    visitor = joinery.visitor()

    with CaptureQueriesContext(connection) as queries:
        html = visitor.open()

    assert 0 < html.find("Job30") < html.find("Job20") and "These are the first 2." in html
    assert "Job40" not in html and "Job5" not in html
    assert len([query for query in queries if query["sql"].startswith("SELECT")]) <= 7


def test_the_agent_is_framed_while_it_is_published_and_the_page_runs_no_script(joinery, owner):
    agent = published(owner)
    actions.set_agent(joinery.page, agent.pk, actor=owner)
    visitor, chat = joinery.visitor(), agent.publication.get_absolute_url()
    policy = visitor.response["Content-Security-Policy"]

    assert f'<iframe src="{chat}"' in visitor.response.text
    assert f"frame-src testserver{chat};" in policy
    assert "default-src 'none'" in policy and "script-src" not in policy

    versions.withdraw(agent, actor=owner)
    assert "Chat with us" not in visitor.open()
    assert "allow-scripts" not in visitor.response["Content-Security-Policy"]
    assert visitor.send(**ADA).status_code == 303


def test_renaming_a_table_a_field_or_an_option_breaks_nothing(joinery):
    visitor = joinery.visitor()

    change(joinery, "enquiry.email", name="address", label="Address")
    change(joinery, "enquiry.source", options=["Phone", "Web"], renamed={"Website": "Web"})
    change(joinery, "enquiry.job_type", options=["Kitchen", "Steps"], renamed={"Stairs": "Steps"})
    change(joinery, "enquiry", name="Lead")

    assert "no longer offered" in visitor.send(**ADA, Job_type="Stairs").text
    visitor.send(**ADA, Job_type="Steps")
    [lead] = joinery.all("enquiry")
    assert [lead.values[slug] for slug in ("email", "source", "job_type")] == [
        ADA["Email"],
        "Web",
        "Steps",
    ]


def test_deleting_what_a_page_uses_names_the_page_until_it_lets_go(joinery, owner):
    view = show_view(joinery, name="Public")
    joinery.visitor()

    for delete, user in (
        (lambda: change(joinery, "enquiry.phone"), "form"),
        (lambda: change(joinery, "service"), "list"),
        (lambda: saved_views.delete_view(view, actor=owner), "list"),
        (lambda: delete_workspace(joinery.workspace, actor=owner), "form"),
    ):
        with pytest.raises(Invalid, match=f"the {user} on the page “Oak & Ash”"):
            delete()
    change(joinery, "enquiry.internal_notes")

    actions.remove_section(joinery.page, joinery.page.content.first("form").id, "form", actor=owner)
    with pytest.raises(Invalid, match="the form on the published version of the page"):
        change(joinery, "enquiry.phone")
    withdraw(joinery.page, actor=owner)
    change(joinery, "enquiry.phone")

    history.undo(joinery.page, actor=owner)
    with pytest.raises(Conflict, match="can no longer ask for “Phone”"):
        publish(joinery.page, actor=owner)


def test_a_form_follows_a_change_of_type_and_drops_what_it_cannot_ask(joinery):
    visitor = joinery.visitor()

    change(joinery, "enquiry.phone", type="number")
    change(joinery, "enquiry.message", type="file")

    assert visitor.send(**ADA, Message="From an old tab").status_code == 303
    visitor.open()
    assert visitor.controls[visitor.names["Phone"]]["type"] == "number"
    assert "Message" not in visitor.names


def test_a_template_holds_no_connection(joinery, owner):
    page = actions.set_agent(joinery.page, published(owner).pk, actor=owner)

    content = plan_of(page.current).content

    assert (content.sections, content.assistant) == ([], None)


def test_a_label_is_edited_like_any_text_but_cannot_be_empty(joinery, owner):
    address = f"{joinery.page.content.first('form').form.fields[0].id}.title"

    page = editing.edit_text(joinery.page, address, "Your name", actor=owner)

    assert page.current.summary == "Changed “Name” to “Your name”."
    with pytest.raises(Invalid, match="label cannot be empty"):
        editing.edit_text(page, address, " ", actor=owner)


def test_the_api_sets_a_form_up_by_slug_and_refuses_what_is_not_for_visitors(
    joinery, api, outsider
):
    url = f"/api/v1/designs/{joinery.design.pk}/page"
    source = {"workspace_id": joinery.workspace.pk, "object": "appointment"}
    asks = [{"field": "starts", "name": "When", "required": True}, {"field": "client.email"}]
    with acting_for(outsider.organisation):
        theirs = Built(PLAN, outsider).workspace

    added = api.post(f"{url}/forms", source | {"asks": asks, "button": "Book"}, format="json")
    section = added.json()["page"]["content"]["sections"][-1]
    changed = api.put(f"{url}/forms/{section['id']}", source | {"title": "Visits"}, format="json")

    assert [(f["title"], f["required"]) for f in section["form"]["fields"]] == [
        ("When", True),
        ("Email", True),
    ]
    assert changed.json()["page"]["content"]["sections"][-1] == section | {"title": "Visits"}
    for route, body, status, words in (
        ("forms", {"asks": [{"field": "client"}]}, 400, "cannot ask for “Client”"),
        ("forms", {"asks": []}, 400, "1 to 20 fields"),
        ("forms", {"asks": [{"field": "nope"}]}, 400, "no field “nope”"),
        ("forms", {"workspace_id": theirs.pk}, 404, "no such workspace"),
        ("lists", {"columns": [{"field": "client.email"}]}, 400, "cannot show “Email”"),
        ("lists", {"view_id": 999_999}, 404, "no such view"),
    ):
        refusal = api.post(f"{url}/{route}", source | body, format="json")
        assert (refusal.status_code, words in refusal.json()["message"]) == (status, True), words
    assert api.delete(f"{url}/forms/{section['id']}").status_code == 200
    assert [each.kind for each in joinery.page.content.sections] == ["list", "form"]


def test_the_dialog_keeps_what_was_typed_and_saves_one_version(joinery, client_as, owner):
    section, enquiries = joinery.page.content.first("form"), joinery["enquiry"]
    name, quote = (str(enquiries.field(slug).id) for slug in ("name", "quote"))
    url = f"/designs/{joinery.design.pk}/page/form?section={section.id}"
    sent = {"source": enquiries.id, "table": enquiries.id, "field": [name], f"label-{name}": "Who"}
    browser, before = client_as(owner), joinery.page.number

    added = browser.post(url, sent | {"do": "add", "spare": quote})
    sent["field"] = [name, quote]
    moved = browser.post(url, sent | {"do": f"up {quote}"})
    refused = browser.post(url, sent | {"do": "save", "button": ""})
    saved = browser.post(url, sent | {"do": "save", "thanks": "Ta."})

    assert added.text.index('value="Who"') < added.text.index('value="Quote"')
    assert moved.text.index('value="Who"') > moved.text.index('value="Quote"')
    assert refused.status_code == 422 and "cannot be empty" in refused.text
    form = joinery.page.content.first("form").form
    assert (saved.status_code, joinery.page.number) == (204, before + 1)
    assert ([each.title for each in form.fields], form.thanks) == (["Who", "Quote"], "Ta.")
