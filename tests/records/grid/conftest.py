import pytest

from tests.records.pages.shop import Shop
from tests.records.plans import Built, sales


@pytest.fixture
def shop(owner):
    return Shop(owner)


@pytest.fixture
def crm(owner):
    return Built(sales(), owner)


@pytest.fixture
def client(client_as, owner):
    return client_as(owner)
