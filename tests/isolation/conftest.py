import pytest

from studio.engines import registry
from tests.agents.demos.examples import scripted


@pytest.fixture(autouse=True)
def model(monkeypatch, settings):
    settings.WORK_RUNNER = "tests.conversations.helpers.IdleRunner"
    engine = scripted()
    monkeypatch.setattr(registry, "open_session", lambda *choice, **more: engine.session())
