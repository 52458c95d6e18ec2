import pytest

from studio.engines import registry
from tests.agents.demos.examples import DemoTalk, scripted


@pytest.fixture(autouse=True)
def model(monkeypatch, settings):
    settings.WORK_RUNNER = "tests.conversations.helpers.IdleRunner"
    engine = scripted()
    monkeypatch.setattr(
        registry, "open_session", lambda choice, checkpoint: engine.session(checkpoint=checkpoint)
    )
    return engine


@pytest.fixture
def designed(api):
    return DemoTalk(api)


@pytest.fixture
def built(designed):
    assert designed.build()["ready"], designed.design
    return designed
