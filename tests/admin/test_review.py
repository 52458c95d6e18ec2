import json

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from builder.records.build import add_to_workspace
from builder.records.plan import Plan
from catalog.models import Template
from studio.admin.base import address_of
from tests.catalog.helpers import broken_template, build, share, template_file

LIST = "/admin/catalog/template/"


@pytest.fixture
def client(admin, client_as):
    return client_as(admin)


def status_of(template):
    return Template.objects.get(pk=template.pk).status


def in_bulk(client, action, templates, **form):
    chosen = [template.pk for template in templates]
    return client.post(LIST, {"action": action, "_selected_action": chosen} | form, follow=True)


def test_the_queue_is_counted_and_lists_only_what_waits(pending, client):
    assert "Review queue (1)" in client.get("/admin/").text
    assert list(client.get(f"{LIST}?status__exact=pending").context["cl"].result_list) == [pending]


def test_the_review_page_shows_the_plan_in_words_and_what_changed(
    published, workspace, owner, client
):
    more = Plan.model_validate({"template_name": "More", "objects": [{"name": "Hangar"}]})
    add_to_workspace(workspace, more, actor=owner)
    page = client.get(address_of(share(workspace, owner))).text
    for text in ("Added the table Hangar", "Ada Sample", "Note the landing", "owner@example.com"):
        assert text in page
    assert "relation_type" not in page


def test_one_template_is_rejected_only_with_a_reason(pending, client):
    assert "Give a reason" in client.post(address_of(pending), {"decision": "reject"}).text
    assert status_of(pending) == "pending"
    client.post(address_of(pending), {"decision": "reject", "reason": "Too airy"})
    assert status_of(pending) == "rejected"
    assert "Too airy" in client.get("/admin/catalog/event/").text


def test_the_admin_cannot_edit_a_version(published, client):
    client.post(address_of(published), {"name": "Changed", "status": "pending"})
    assert Template.objects.published().get(pk=published.pk).name == published.name


def test_publishing_in_bulk_refuses_only_the_one_that_does_not_build(pending, owner, client):
    chosen = [pending, broken_template(), share(build(owner), owner)]
    assert "“Broken” was not published" in in_bulk(client, "publish", chosen).text
    assert [status_of(template) for template in chosen] == ["published", "pending", "published"]


def test_rejecting_in_bulk_asks_for_the_reason_first(pending, owner, client):
    chosen = [pending, share(build(owner), owner)]
    assert 'name="reason"' in in_bulk(client, "reject", chosen).text
    assert "Give a reason" in in_bulk(client, "reject", chosen, decision="reject").text
    in_bulk(client, "reject", chosen, decision="reject", reason="Twins")
    assert Template.objects.filter(status="rejected", reason="Twins").count() == 2


def test_unpublishing_in_bulk_needs_no_reason(published, client):
    chosen = [published, Template.objects.get(slug="clinic")]
    in_bulk(client, "unpublish", chosen, decision="unpublish")
    assert [status_of(template) for template in chosen] == ["unpublished"] * 2


def test_an_import_joins_the_queue_with_its_guide_on_show(client):
    def send(**changes):
        file = SimpleUploadedFile("z.json", json.dumps(template_file(**changes)).encode())
        return client.post(f"{LIST}import/", {"file": file}, follow=True).text

    assert "newer Sayso" in send(version=2)
    assert "blimp charters" in send(guide={"trades": ["blimp charters"]})
    assert Template.objects.get(source="import").status == "pending"


def test_a_reviewer_sees_wording_that_only_the_file_would_show(client):
    file = SimpleUploadedFile("z.json", json.dumps(template_file(description="Harmless")).encode())
    assert (
        "Sightseeing by airship" in client.post(f"{LIST}import/", {"file": file}, follow=True).text
    )
