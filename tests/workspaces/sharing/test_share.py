import re
from datetime import UTC, datetime, timedelta

import pytest
from django.utils import timezone

from builder.records.build import add_to_workspace
from builder.records.plan import Plan
from builder.records.workspaces import delete_workspace
from builder.workspaces.sharing.actions import keep_samples_private, share_workspace, shared_plan
from catalog.models import Template
from tests.catalog.helpers import build, install, records, share, share_and_publish

HANGAR = Plan.model_validate({"template_name": "More", "objects": [{"name": "Hangar"}]})


def shown_on(page):
    return re.search(r'name="shown" value="(\w+)"', page.text)[1]


def test_no_real_record_and_no_edited_sample_travels(workspace, owner, api):
    url = f"/api/v1/workspaces/{workspace.pk}/objects/passenger/records"
    ada = records(api, workspace.pk, "passenger")[0]
    assert api.post(url, {"values": {"name": "Private Person"}}).status_code == 201
    assert api.patch(f"{url}/{ada['id']}", {"values": {"name": "Private Edit"}}).status_code == 200

    template = share(workspace, owner)
    passengers, flights, _ = (table["sample_rows"] for table in template.plan["objects"])
    assert "Private" not in template.body
    assert [row["name"] for row in passengers] == ["Bo Sample"]
    assert [row.get("passenger") for row in flights] == [None, "Bo Sample"]


@pytest.mark.parametrize("source", ["offer", "button", "api"])
def test_a_template_is_the_previewed_plan_with_its_provenance(workspace, editor, source):
    template = share_workspace(workspace, actor=editor, source=source)
    assert Plan.model_validate(template.plan) == shared_plan(workspace)
    assert (template.status, template.source, template.sharer) == ("pending", source, editor.user)
    assert (template.organisation, template.origin_key) == (editor.organisation, str(workspace.pk))


def test_a_template_outlives_changes_to_its_workspace(published, workspace, owner, api, client_as):
    add_to_workspace(workspace, HANGAR, actor=owner)
    delete_workspace(workspace, actor=owner)
    tables = install(api, published.slug).json()["objects"]
    assert [table["name"] for table in tables] == ["Passenger", "Flight", "Chore"]
    assert "Share a new version" not in client_as(owner).get(published.get_absolute_url()).text


def test_the_page_shares_under_the_name_that_the_author_gives(workspace, owner, client_as):
    client, url = client_as(owner), f"/workspaces/{workspace.pk}/share"
    page = client.get(url)
    assert "Ada Sample" in page.text
    sent = client.post(url, {"name": "Airships", "samples": "on", "shown": shown_on(page)})
    template = Template.objects.get(source="button")
    assert sent["Location"] == template.get_absolute_url()
    assert (template.name, template.category) == ("Airships", "Other")
    assert "Zeppelin" not in template.body + template.slug


def test_the_page_can_leave_the_samples_out(workspace, owner, client_as):
    client, url = client_as(owner), f"/workspaces/{workspace.pk}/share"
    preview = client.get(url, headers={"HX-Request": "true", "HX-Target": "share-preview"})
    assert "Ada Sample" not in preview.text
    client.post(url, {"name": "Airships", "shown": shown_on(preview)})
    assert "Ada Sample" not in Template.objects.get(source="button").body


def test_the_page_says_why_private_samples_are_left_out(workspace, owner, client_as):
    keep_samples_private(workspace)
    client, url = client_as(owner), f"/workspaces/{workspace.pk}/share"
    page = client.get(url)
    assert ("pasted in" in page.text, "Include the sample rows" in page.text) == (True, False)
    client.post(url, {"name": "Airships", "samples": "on", "shown": shown_on(page)})
    assert "Ada Sample" not in page.text + Template.objects.get(source="button").body


def test_samples_follow_the_installers_calendar_and_clock(
    owner, admin, outsider, api_as, monkeypatch
):
    for member, zone in ((owner, "Asia/Tokyo"), (outsider, "America/Lima")):
        member.organisation.time_zone = zone
        member.organisation.save()
    now = datetime(2026, 3, 2, 12, tzinfo=UTC)  # The same date in both.
    monkeypatch.setattr(timezone, "now", lambda: now)
    fields = [{"name": "on", "type": "date"}, {"name": "at", "type": "datetime"}]
    row = {"on": f"{now:%F}", "at": f"{now:%F}T10:00"}
    visit = {"name": "Visit", "fields": fields, "sample_rows": [row]}
    workspace = build(owner, {"template_name": "Visits", "objects": [visit]})
    slug = share_and_publish(workspace, owner, admin).slug

    later = now + timedelta(days=200)
    monkeypatch.setattr(timezone, "now", lambda: later)
    api = api_as(outsider)
    [sample] = records(api, install(api, slug).json()["id"], "visit")
    assert sample["values"]["on"] == f"{later:%F}"
    assert sample["values"]["at"] == f"{later:%F}T15:00:00Z"  # Ten o'clock in Lima.


def test_the_page_shares_nothing_that_the_author_has_not_seen(workspace, owner, client_as):
    client, url = client_as(owner), f"/workspaces/{workspace.pk}/share"
    form = {"name": "Airships", "samples": "on", "shown": shown_on(client.get(url))}
    add_to_workspace(workspace, HANGAR, actor=owner)

    stale = client.post(url, form)
    assert stale.status_code == 409
    assert all(text in stale.text for text in ("workspace changed", "Hangar", 'value="Airships"'))
    assert not Template.objects.filter(source="button").exists()
    assert client.post(url, form | {"shown": shown_on(stale)}).status_code == 303


def test_the_page_lists_what_changed_since_the_last_version(pending, workspace, owner, client_as):
    add_to_workspace(workspace, HANGAR, actor=owner)
    assert (
        "Added the table Hangar" in client_as(owner).get(f"/workspaces/{workspace.pk}/share").text
    )


def test_the_api_previews_and_refuses_a_stale_fingerprint(workspace, owner, api):
    url = f"/api/v1/workspaces/{workspace.pk}/share"
    preview = api.get(url).json()
    shared = api.post(url, {"fingerprint": preview["fingerprint"]})
    assert (shared.status_code, shared.json()["plan"]) == (201, preview["plan"])
    add_to_workspace(workspace, HANGAR, actor=owner)
    stale = api.post(url, {"fingerprint": preview["fingerprint"]})
    assert (stale.status_code, stale.json()["code"]) == (409, "workspace_changed")


def test_an_outsider_cannot_share_or_preview_a_workspace(workspace, outsider, api_as, client_as):
    for client, prefix in ((api_as(outsider), "/api/v1"), (client_as(outsider), "")):
        url = f"{prefix}/workspaces/{workspace.pk}/share"
        assert [client.get(url).status_code, client.post(url).status_code] == [404, 404]
