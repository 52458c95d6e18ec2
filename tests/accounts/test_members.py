from django.test import Client
from django.utils import timezone

from studio.accounts.actions import change_role, ensure_member
from studio.accounts.invitations import invite
from studio.accounts.models import Invitation, Member, User
from tests.conftest import PASSWORD, seat_user

ACCOUNT = {"name": "Bo", "password": PASSWORD, "password_again": PASSWORD}


def test_an_invitation_is_shown_once_and_works_once(owner, client_as):
    client = client_as(owner)
    invited = {"email": "Bo@example.com", "role": "viewer"}
    link = client.post("/settings/members", invited, follow=True).context["new_invitation"]["link"]
    assert link not in client.get("/settings/members").text

    Client().post(link, ACCOUNT | {"email": "someone-else@example.com"})

    assert owner.organisation.members.get(user__email="bo@example.com").role == "viewer"
    assert Client().post(link, ACCOUNT).status_code == 404


def test_an_invitation_ends_when_it_expires_is_withdrawn_or_its_maker_steps_down(
    owner, editor, client_as
):
    links = [f"/join/{invite(f'{n}@example.com', 'owner', actor=owner)}" for n in "abc"]
    expired, withdrawn, _ = Invitation.objects.order_by("email")

    Invitation.objects.filter(pk=expired.pk).update(expires_at=timezone.now())
    client_as(owner).post(f"/settings/invitations/{withdrawn.pk}/withdraw")
    assert [Client().get(link).status_code for link in links] == [404, 404, 200]

    change_role(editor.pk, "owner", actor=owner)
    change_role(owner.pk, "viewer", actor=owner)
    assert Client().get(links[2]).status_code == 404


def test_an_invitation_never_sets_the_password_of_an_existing_user(owner):
    ensure_member("admin@example.com", None, superuser=True)

    refused = Client().post(f"/join/{invite('admin@example.com', 'viewer', actor=owner)}", ACCOUNT)

    assert refused.status_code == 409
    assert not User.objects.get(email="admin@example.com").has_usable_password()


def test_someone_with_an_account_joins_and_can_switch_back(owner, editor, outsider, client_as):
    link = f"/join/{invite(outsider.user.email, 'editor', actor=owner)}"
    assert client_as(editor).post(link).status_code == 403
    client = client_as(outsider)

    client.post(link)
    assert editor.user.email in client.get("/settings/members").text

    client.post("/switch-organisation", {"organisation": outsider.organisation_id})
    assert editor.user.email not in client.get("/settings/members").text


def test_a_form_left_open_does_not_act_on_the_organisation_switched_to(owner, outsider):
    elsewhere = outsider.organisation
    seat_user(elsewhere, owner.user, "owner")
    client = Client(enforce_csrf_checks=True)
    client.force_login(owner.user)
    old_tab = {"csrfmiddlewaretoken": str(client.get("/settings/members").context["csrf_token"])}

    switched = client.post("/switch-organisation", old_tab | {"organisation": elsewhere.pk})
    sent = client.post("/settings/members", old_tab | {"email": "bo@example.com", "role": "owner"})

    assert (switched.status_code, sent.status_code) == (303, 403)
    assert "This page has expired" in sent.text


def test_nobody_switches_to_an_organisation_that_they_are_not_in(owner, outsider, client_as):
    switch = client_as(outsider).post(
        "/switch-organisation", {"organisation": owner.organisation_id}
    )

    assert switch.status_code == 404


def test_the_last_owner_stays(owner, editor, client_as):
    client, url = client_as(owner), f"/settings/members/{owner.pk}"

    assert "needs an owner" in client.post(f"{url}/role", {"role": "viewer"}, follow=True).text
    assert "needs an owner" in client.post(f"{url}/remove", follow=True).text
    assert Member.objects.get(pk=owner.pk).is_owner

    client.post(f"/settings/members/{editor.pk}/role", {"role": "owner"})
    client.post(f"{url}/remove")
    assert list(owner.organisation.members.all()) == [editor]
    assert "not in any organisation" in client.get("/settings").text


def test_only_owners_manage_members(editor, viewer, outsider, client_as):
    sent = {"role": "owner", "email": "bo@example.com"}

    for action in ("role", "remove"):
        url = f"/settings/members/{viewer.pk}/{action}"
        assert client_as(editor).post(url, sent).status_code == 403
        assert client_as(outsider).post(url, sent).status_code == 404
    assert client_as(editor).post("/settings/members", sent).status_code == 403
    assert Member.objects.get(pk=viewer.pk).role == "viewer"
