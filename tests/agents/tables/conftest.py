import pytest

from tests.agents.runtime.conftest import _no_workers, agent_of, model  # noqa: F401
from tests.agents.tables.shop import Shop


@pytest.fixture
def shop(owner):
    return Shop(owner)
