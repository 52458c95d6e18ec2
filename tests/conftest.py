import pytest
from django.db import connection
from django.test import Client
from hypothesis import settings as hypothesis_settings
from rest_framework.test import APIClient

from studio.accounts.models import Member, Organisation, Role, User
from studio.accounts.tenancy import acting_for
from studio.accounts.tokens import issue_token

hypothesis_settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
hypothesis_settings.load_profile("seeded")

PASSWORD = "a long test password"


def pytest_collection_modifyitems(items):
    """A busy machine can stall a browser or a server. Each further try is listed in the summary."""
    for item in items:
        if item.nodeid.startswith(("tests/browser/", "tests/deployment/")):
            item.add_marker(pytest.mark.flaky(reruns=2))


def seat(organisation, email, role):
    return seat_user(organisation, User.objects.create_user(email, PASSWORD), role)


def seat_user(organisation, user, role=Role.EDITOR):
    with acting_for(organisation):
        return Member.objects.create(organisation=organisation, user=user, role=role)


@pytest.fixture
def organisation(request, db, monkeypatch):
    """The organisation that the test itself acts for."""
    if connection.in_atomic_block:  # Another thread would not see the turn, and think it lost.
        monkeypatch.setattr("studio.conversations.leases.HEARTBEAT_SECONDS", 3_600)
    organisation = Organisation.objects.create(name="Acme")
    with acting_for(organisation):
        yield organisation
    if not connection.in_atomic_block:
        drop_record_tables()


def drop_record_tables():
    """A test that commits leaves its record tables behind, and Django does not know them."""
    names = connection.introspection.table_names()
    cascade = " CASCADE" if connection.vendor == "postgresql" else ""
    with connection.constraint_checks_disabled(), connection.cursor() as cursor:
        for name in names:
            if name.startswith(("obj_", "rel_")):
                cursor.execute(f'DROP TABLE IF EXISTS "{name}"{cascade}')


@pytest.fixture
def owner(organisation):
    return seat(organisation, "owner@example.com", Role.OWNER)


@pytest.fixture
def editor(organisation):
    return seat(organisation, "editor@example.com", Role.EDITOR)


@pytest.fixture
def viewer(organisation):
    return seat(organisation, "viewer@example.com", Role.VIEWER)


@pytest.fixture
def outsider(organisation):
    return seat(Organisation.objects.create(name="Elsewhere"), "outsider@example.com", Role.OWNER)


@pytest.fixture
def api_as():
    """An API client with a member's token."""

    def make(member):
        client = APIClient()
        client.default_format = "json"
        client.credentials(HTTP_AUTHORIZATION=f"Bearer {issue_token(member, 'test')}")
        return client

    return make


@pytest.fixture
def client_as():
    """A page client, signed in as a member."""

    def make(member):
        client = Client()
        client.force_login(member.user)
        return client

    return make


@pytest.fixture
def api(api_as, owner):
    return api_as(owner)
