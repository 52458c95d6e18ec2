import pytest

from tests.records.inbox.helpers import Shop


@pytest.fixture
def shop(owner):
    return Shop(owner)
