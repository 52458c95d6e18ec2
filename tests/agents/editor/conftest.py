import pytest

from tests.agents.editor.examples import make_agent


@pytest.fixture(autouse=True)
def no_workers(settings):
    settings.WORK_RUNNER = "tests.conversations.helpers.IdleRunner"


@pytest.fixture
def agent(owner):
    return make_agent(owner)


@pytest.fixture
def client(owner, client_as):
    return client_as(owner)


@pytest.fixture
def at(agent):
    return lambda path: f"/agents/{agent.pk}/{path}"
