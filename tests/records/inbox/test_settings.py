"""Setting the inbox up, on its page and through the API."""

from builder.records import workspaces
from builder.records.inbox.models import Inbox, Message
from tests.records import plans
from tests.records.inbox.helpers import APP_SECRET, text, whatsapp
from tests.records.plans import Built, field
from tests.records.test_erasing import places_with


def test_a_workspace_without_people_is_offered_a_table(owner, client_as, api):
    crm = Built(plans.plan(plans.table("Contact", field("title"))), owner)
    url, client = f"/workspaces/{crm.workspace.pk}/inbox", client_as(owner)

    assert "Add the table “Contact 2”" in client.get(url).text
    assert api.get(f"/api/v1{url}").json()["meta_url"] is None
    assert api.get(f"/api/v1{url}/deliveries").json()["count"] == 0
    assert api.post(f"/api/v1{url}/signing-secret").status_code == 409
    assert (
        "not a table of people" in api.put(f"/api/v1{url}", {"object": "contact"}).json()["message"]
    )

    client.post(f"{url}/switch", {"add_fields": "on"})

    state = api.get(f"/api/v1{url}").json()
    assert (state["enabled"], state["object"], len(state["filled"])) == (True, "contact_2", 6)
    assert sum(each.messaging for each in crm["contact_2"].fields) == 4
    assert api.put(f"/api/v1{url}", {}).json() == state


def test_a_provider_id_of_another_type_is_refused_and_nothing_is_added(owner, api):
    people = plans.table("Lead", field("name"), field("provider_id", "number"), is_contact=True)
    crm = Built(plans.plan(people), owner)

    refused = api.put(f"/api/v1/workspaces/{crm.workspace.pk}/inbox", {})

    assert "must be a text field" in refused.json()["message"]
    assert "last_message" not in crm["lead"].empty_values()


def test_secrets_are_never_shown_again_or_stored_readable(shop, owner, api, client_as):
    url, client = f"/workspaces/{shop.workspace.pk}/inbox", client_as(owner)
    client.post(f"{url}/meta-secrets", {"instagram_secret": " from-instagram "})

    shown = client.get(url).text + api.get(shop.api).text

    for secret in (APP_SECRET, "from-instagram", shop.secret):
        assert (secret in shown, places_with(secret.lower())) == (False, set())
    assert shop.meta({}, "from-instagram").status_code == shop.meta({}).status_code == 200
    assert not api.patch(f"{shop.api}/meta-secrets", {"app_secret": ""}).json()["has_app_secret"]
    assert shop.meta({}).status_code == 401


def test_what_is_replaced_or_switched_off_stops_at_once(shop, api):
    secret = api.post(f"{shop.api}/signing-secret").json()["secret"]
    assert shop.plain().status_code == 401
    shop.secret = secret

    state = api.post(f"{shop.api}/addresses").json()
    assert shop.plain().status_code == 404
    shop.token = state["plain_url"].split("/")[-2]

    api.delete(shop.api)
    assert shop.plain().status_code == 404
    assert "switched off" in api.get(f"{shop.api}/deliveries").json()["results"][0]["detail"]
    api.put(shop.api, {})
    assert shop.plain().json()["saved"] == 1


def test_viewers_read_messages_but_not_the_settings(shop, viewer, outsider, api_as, client_as):
    shop.meta(whatsapp(text("<b>Hello</b>")))
    id = shop.contact().id
    messages = f"{shop.url('client')}/{id}/messages"

    assert api_as(viewer).get(messages).json()["results"][0]["text"] == "<b>Hello</b>"
    assert api_as(outsider).get(messages).status_code == 404
    for member, status in ((viewer, 403), (outsider, 404)):
        api, client = api_as(member), client_as(member)
        assert api.get(shop.api).status_code == api.delete(shop.api).status_code == status
        assert client.get(f"/workspaces/{shop.workspace.pk}/inbox").status_code == status


def test_deleting_the_workspace_takes_its_inbox(shop, owner):
    shop.plain()

    workspaces.delete_workspace(shop.workspace, actor=owner)

    assert (Inbox.objects.count(), Message.objects.count(), shop.plain().status_code) == (0, 0, 404)
