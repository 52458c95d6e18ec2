import pytest
from django.db import connection

from builder.records.models import Workspace
from builder.workspaces.sharing.actions import Listing
from builder.workspaces.sharing.kind import WorkspaceKind
from catalog.actions.review import publish, reject, unpublish
from catalog.actions.submit import withdraw
from catalog.models import Template
from studio.accounts.models import Organisation, User
from studio.accounts.tenancy import across_organisations
from studio.errors import Conflict, Invalid
from tests.catalog.helpers import TEMPLATES, broken_template, install, share, slugs


def everything():
    with across_organisations():
        counts = [model.objects.count() for model in (Workspace, Organisation, User)]
    return counts, connection.introspection.table_names()


def test_publishing_moves_a_template_from_the_queue_to_the_gallery(pending, admin, api_as):
    api = api_as(admin)
    assert slugs(api.get(f"{TEMPLATES}/pending")) == [pending.slug]
    assert api.patch(f"{TEMPLATES}/{pending.slug}/publish", {}).json()["status"] == "published"
    assert slugs(api.get(f"{TEMPLATES}/pending")) == []
    assert pending.slug in slugs(api.get(f"{TEMPLATES}?limit=500"))


def test_the_trial_install_leaves_nothing_behind(pending, admin):
    before = everything()
    assert publish(pending, reviewer=admin.user).install_count == 0
    assert everything() == before


def test_a_template_that_does_not_build_is_refused_with_the_cause(admin, api_as):
    template = broken_template()
    refused = api_as(admin).patch(f"{TEMPLATES}/broken/publish")
    assert (refused.status_code, refused.json()["code"]) == (400, "does_not_build")
    assert "altitude" in refused.json()["message"]
    assert Template.objects.get(pk=template.pk).status == "pending"


def test_a_trial_that_crashes_half_way_is_undone_and_refused(pending, admin, monkeypatch):
    build = WorkspaceKind.install

    def build_then_crash(*args, **kwargs):
        build(*args, **kwargs)
        raise RuntimeError("secret detail")

    monkeypatch.setattr(WorkspaceKind, "install", build_then_crash)
    before = everything()
    with pytest.raises(Invalid, match=r"does not build\. The server's log"):
        publish(pending, reviewer=admin.user)
    assert everything() == before


def test_rejecting_needs_a_reason_which_the_sharer_sees(pending, admin, owner, api_as, client_as):
    url = f"{TEMPLATES}/{pending.slug}/reject"
    assert api_as(admin).patch(url, {"reason": " "}).status_code == 400
    assert api_as(admin).patch(url, {"reason": "Needs <b>more</b>"}).status_code == 200
    assert "Needs &lt;b&gt;more" in client_as(owner).get(pending.get_absolute_url()).text


def test_every_decision_is_logged_once(pending, admin, owner):
    for _ in range(2):
        publish(pending, reviewer=admin.user)
    for _ in range(2):
        unpublish(pending, "Out of date", reviewer=admin.user)
    publish(pending, reviewer=admin.user)
    withdraw(pending, actor=owner)
    assert list(pending.events.order_by("pk").values_list("status", "user", "reason")) == [
        ("pending", owner.user_id, ""),
        ("published", admin.user_id, ""),
        ("unpublished", admin.user_id, "Out of date"),
        ("published", admin.user_id, ""),
        ("withdrawn", owner.user_id, ""),
    ]


def test_what_was_withdrawn_during_the_review_cannot_be_published(pending, admin, owner):
    withdraw(pending, actor=owner)
    with pytest.raises(Conflict, match="it is withdrawn"):
        publish(pending, reviewer=admin.user)


def test_a_rejection_is_final_and_a_published_template_is_not_rejected(
    published, workspace, owner, admin
):
    second = reject(share(workspace, owner), "No", reviewer=admin.user)
    with pytest.raises(Conflict, match="it is rejected"):
        publish(second, reviewer=admin.user)
    with pytest.raises(Conflict, match="it is published"):
        reject(published, "No", reviewer=admin.user)


def test_a_saved_version_cannot_be_changed(published):
    published.name = "Something else"
    for fields in (None, ["name"], ["status", "body"]):
        with pytest.raises(ValueError, match="never changes"):
            published.save(update_fields=fields)


def test_a_new_version_takes_over_only_when_it_is_published(
    published, workspace, owner, admin, outsider, api_as
):
    api = api_as(outsider)
    install(api, published.slug)
    second = share(workspace, owner, listing=Listing(name="Zeppelin trips"))
    assert (second.version, second.status, second.previous()) == (2, "pending", published)
    assert slugs(api.get(f"{TEMPLATES}?q=zeppelin")) == [published.slug]

    assert publish(second, reviewer=admin.user).install_count == 1
    assert slugs(api.get(f"{TEMPLATES}?q=zeppelin")) == [second.slug]
    first = Template.objects.get(pk=published.pk)
    assert (first.status, first.name, first.body) == ("replaced", published.name, published.body)


def test_sharing_again_replaces_a_version_that_still_waits(pending, workspace, owner, admin):
    assert share(workspace, owner) == pending
    second = share(workspace, owner, listing=Listing(description="Better"))
    assert list(Template.objects.filter(status="pending")) == [second]
    with pytest.raises(Conflict, match="replaced"):
        publish(pending, reviewer=admin.user)


def test_withdrawing_takes_nothing_from_those_who_installed(published, owner, outsider, api_as):
    api = api_as(outsider)
    copy = install(api, published.slug).json()
    withdraw(published, actor=owner)
    assert api.get(f"/api/v1/workspaces/{copy['id']}").json() == copy
