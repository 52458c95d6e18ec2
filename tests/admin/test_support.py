import pytest

from studio.accounts.models import Member, Organisation, Token, User
from studio.accounts.tenancy import acting_for
from studio.admin.base import address_of
from studio.conversations.models import Turn
from tests.conversations.helpers import design_at_gate

TURNS = "/admin/conversations/turn/"


@pytest.fixture
def client(admin, client_as):
    return client_as(admin)


@pytest.fixture
def running(owner):
    design = design_at_gate(owner, "share", {})
    move = {"message": "A private thought"}
    design.turns.update(status="running", move=move, input_tokens=1234, output_tokens=56)
    return design.turns.get()


def test_a_super_admin_sets_up_a_person_in_a_new_organisation(client):
    region = {"time_zone": "Europe/Lisbon", "locale": "pt_PT", "currency": "EUR"}
    passwords = dict.fromkeys(["password1", "password2"], "a long new password")
    client.post("/admin/accounts/organisation/add/", {"name": "Nova", **region})
    client.post("/admin/accounts/user/add/", {"email": "New@Example.com", **passwords})
    user, nova = User.objects.get(email="new@example.com"), Organisation.objects.get(name="Nova")
    seat = {"user": user.pk, "organisation": nova.pk}

    refused = client.post("/admin/accounts/member/add/", {**seat, "role": "viewer"})
    assert "needs an owner" in refused.text
    client.post("/admin/accounts/member/add/", {**seat, "role": "owner"})
    with acting_for(nova):
        assert nova.members.get().is_owner
    assert user.check_password("a long new password")


def test_an_email_that_is_taken_in_another_case_is_refused(client, owner):
    form = {"email": "OWNER@example.com", "usable_password": "false"}
    assert "already exists" in client.post("/admin/accounts/user/add/", form).text


def test_an_organisation_keeps_its_last_owner(client, owner, editor):
    delete = f"/admin/accounts/member/{owner.pk}/delete/"
    assert "needs an owner" in client.post(address_of(owner), {"role": "editor"}).text
    assert client.post(delete, {"post": "yes"}).status_code == 403

    client.post(address_of(editor), {"role": "owner"})
    client.post(address_of(owner), {"role": "viewer"})
    assert Member.objects.get(pk=owner.pk).role == "viewer"


def test_removing_a_member_keeps_their_work(client, editor, api_as, pending, workspace):
    api = api_as(editor)
    client.post(f"/admin/accounts/member/{editor.pk}/delete/", {"post": "yes"})
    assert api.get("/api/v1/workspaces").status_code == 401
    assert workspace.tables.exists()


def test_a_super_admin_can_deactivate_others_but_not_themselves(client, admin, owner, api):
    no_seats = {"memberships-TOTAL_FORMS": 0, "memberships-INITIAL_FORMS": 0}
    for user in (owner.user, admin.user):
        assert client.post(address_of(user), {"email": user.email, **no_seats}).status_code == 302
    assert api.get("/api/v1/workspaces").status_code == 401
    assert User.objects.filter(pk=admin.user_id, is_active=True, is_superuser=True).exists()


def test_deleting_a_token_revokes_it(client, api):
    client.post(f"/admin/accounts/token/{Token.objects.get().pk}/delete/", {"post": "yes"})
    assert api.get("/api/v1/workspaces").status_code == 401


def test_a_turn_shows_its_cost_but_not_what_was_said(client, running):
    for url in (f"{TURNS}?status__in=queued,running", f"{TURNS}?q={running.design_id}"):
        assert "1,234 in, 56 out" in client.get(url).text
    assert "private thought" not in client.get(address_of(running)).text


@pytest.mark.parametrize("in_bulk", [False, True])
def test_a_live_turn_can_be_stopped(client, running, in_bulk):
    url = TURNS if in_bulk else f"{TURNS}{running.pk}/stop/"
    form = {"action": "stop", "_selected_action": running.pk}
    assert "Stopped: 1" in client.post(url, form, follow=True).text
    assert Turn.objects.get().status == "cancelled"
    assert "already ended" in client.post(url, form, follow=True).text


def test_the_engines_page_shows_status_and_usage(client, running):
    page = client.get(f"{TURNS}engines/").text
    for text in ("No language model is set up", "By words alone", "1,234", "Acme", "1 queued"):
        assert text in page
