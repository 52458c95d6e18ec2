from studio.accounts.tokens import member_for_header
from tests.conftest import PASSWORD

REGION = {"name": "Acme Lda", "time_zone": "Europe/Lisbon", "locale": "pt_PT", "currency": "EUR"}


def test_signing_in_ignores_case_and_signing_out_ends_it(owner, client):
    wrong = client.post("/sign-in", {"username": owner.user.email, "password": "wrong"})
    assert "do not match an account" in wrong.text

    right = {"username": "OWNER@example.com", "password": PASSWORD, "next": "/settings"}
    assert client.post("/sign-in", right).url == "/settings"

    client.post("/sign-out")
    assert client.get("/settings").url == "/sign-in?next=/settings"


def test_a_new_password_needs_the_old_one_and_signs_out_other_devices(owner, client_as):
    here, there = client_as(owner), client_as(owner)
    new = {"new_password1": "another long one", "new_password2": "another long one"}

    assert here.post("/settings", new | {"old_password": "wrong"}).context["password"].errors
    here.post("/settings", new | {"old_password": PASSWORD})

    assert (here.get("/settings").status_code, there.get("/settings").status_code) == (200, 302)


def test_anyone_can_change_their_name(viewer, client_as):
    client_as(viewer).post("/settings", {"name": "ليلى"})

    viewer.user.refresh_from_db()
    assert viewer.user.name == "ليلى"


def test_only_an_owner_changes_the_organisation(organisation, owner, editor, client_as):
    url = "/settings/organisation"

    assert client_as(editor).post(url, REGION).status_code == 403
    assert client_as(owner).post(url, REGION | {"time_zone": "Mars"}).context["form"].errors
    client_as(owner).post(url, REGION)

    organisation.refresh_from_db()
    assert {name: getattr(organisation, name) for name in REGION} == REGION


def test_a_token_is_shown_once_and_only_its_holder_revokes_it(owner, editor, client_as):
    client = client_as(editor)
    secret = client.post("/settings/tokens", {"name": "Website"}, follow=True).context["new_token"]
    revoke = f"/settings/tokens/{editor.tokens.get().pk}/revoke"

    assert secret not in client.get("/settings/tokens").text
    assert client_as(owner).post(revoke).status_code == 404
    assert member_for_header(f"Bearer {secret}") == editor

    client.post(revoke)
    assert member_for_header(f"Bearer {secret}") is None
