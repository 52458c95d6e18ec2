import pytest

from tests.records.pages.shop import Shop


@pytest.fixture
def shop(owner):
    return Shop(owner)


@pytest.fixture
def client(client_as, owner):
    return client_as(owner)
