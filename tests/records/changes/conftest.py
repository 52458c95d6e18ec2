import pytest

from tests.records.changes.helpers import Hotel


@pytest.fixture
def hotel(owner):
    return Hotel(owner)
