import pytest

from tests.agents.editor.obliging import Obliging
from tests.agents.publishing.shop import Visitor, published


@pytest.fixture(autouse=True)
def model(monkeypatch, settings):
    settings.WORK_RUNNER = "tests.conversations.helpers.IdleRunner"
    return Obliging(monkeypatch)


@pytest.fixture
def agent(owner):
    return published(owner)


@pytest.fixture
def visitor(agent):
    return Visitor(agent)
