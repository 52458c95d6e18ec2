import pytest

from sketch.business import kind
from studio.engines import registry
from studio.engines.status import Status
from tests.sketch.business.examples import ANSWERS, DullEngine


@pytest.fixture(autouse=True)
def engine(monkeypatch, settings):
    settings.WORK_RUNNER = "tests.conversations.helpers.IdleRunner"
    engine = DullEngine(**ANSWERS)
    monkeypatch.setattr(kind, "warm_router", lambda: None)
    monkeypatch.setattr(registry, "status", lambda *_: Status("scripted", "", "ready", ""))
    monkeypatch.setattr(
        registry, "open_session", lambda choice, checkpoint: engine.session(checkpoint=checkpoint)
    )
    return engine
