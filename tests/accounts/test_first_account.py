from concurrent.futures import ThreadPoolExecutor

import pytest
from django.db import connection
from django.test import Client

from studio.accounts.actions import ensure_member
from studio.accounts.first_account import setup_path
from studio.accounts.models import Member, Organisation, User
from studio.accounts.tenancy import across_organisations
from studio.errors import Invalid
from tests.conftest import PASSWORD

pytestmark = pytest.mark.django_db

FORM = {
    "name": "Ada",
    "email": "Ada@example.com",
    "password": PASSWORD,
    "password_again": PASSWORD,
    "organisation-name": "Harbour Dental",
    "organisation-time_zone": "Europe/Lisbon",
    "organisation-locale": "pt_PT",
    "organisation-currency": "EUR",
}


def test_the_link_makes_a_signed_in_super_admin_and_then_dies(client):
    path = setup_path()
    assert setup_path() == path

    client.post(path, FORM)

    with across_organisations():
        member = Member.objects.get()
    assert member.is_owner and member.user.is_superuser
    assert (member.organisation.time_zone, member.organisation.currency) == ("Europe/Lisbon", "EUR")
    assert client.get("/settings").status_code == 200
    with across_organisations():
        User.objects.all().delete()
    assert setup_path() is None
    assert Client().post(path, FORM).status_code == 404


def test_a_wrong_link_or_a_weak_password_uses_nothing_up(client):
    path = setup_path()

    assert client.post(path[:-1], FORM).status_code == 404
    assert "too common" in client.post(path, FORM | {"password": "password"}).text
    assert "not the same" in client.post(path, FORM | {"password_again": "other"}).text
    assert not User.objects.exists()
    assert setup_path() == path


@pytest.mark.django_db(transaction=True)
def test_two_people_at_once_make_one_account():
    path = setup_path()

    def send(email):
        try:
            return Client().post(path, FORM | {"email": email}).status_code
        finally:
            connection.close()

    with ThreadPoolExecutor() as pool:
        statuses = sorted(pool.map(send, ["a@example.com", "b@example.com"]))

    assert statuses == [303, 404]
    assert (User.objects.count(), Organisation.objects.count()) == (1, 1)


def test_a_user_made_for_a_token_does_not_block_the_link(client):
    member = ensure_member("ada@example.com", "Harbour Dental", superuser=True)

    client.post(setup_path(), FORM)

    with across_organisations():
        assert Member.objects.get() == member
    assert User.objects.get().check_password(PASSWORD)


def test_sign_in_says_where_the_link_is_without_showing_it(client):
    path = setup_path()

    page = client.get("/sign-in").text

    assert "open the link shown in the terminal" in page
    assert path not in page
    client.post(path, FORM)
    assert "terminal" not in Client().get("/sign-in").text


def test_ensure_member_makes_only_what_is_missing():
    ada = ensure_member("ada@example.com", "Acme", superuser=False)
    bo = ensure_member("bo@example.com", "Acme", superuser=False)
    cy = ensure_member("cy@example.com", None, superuser=False)

    assert ensure_member("ADA@example.com", None, superuser=True) == ada
    assert (ada.role, bo.role, cy.role) == ("owner", "editor", "owner")
    assert ada.organisation == bo.organisation != cy.organisation
    assert User.objects.get(is_superuser=True) == ada.user
    assert not ada.user.has_usable_password()
    with pytest.raises(Invalid, match="“ada” is not an email"):
        ensure_member("ada", None, superuser=False)
