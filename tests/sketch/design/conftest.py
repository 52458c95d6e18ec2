import pytest

from studio.engines import registry
from tests.scripted import ScriptedEngine
from tests.sketch.talking import ANSWERS, PageTalk


@pytest.fixture(autouse=True)
def engine(monkeypatch, settings):
    settings.WORK_RUNNER = "tests.conversations.helpers.IdleRunner"
    engine = ScriptedEngine(**ANSWERS)
    monkeypatch.setattr(registry, "_engine", lambda name: engine)
    return engine


@pytest.fixture
def blank(api):
    return PageTalk(api)


@pytest.fixture
def bakery(blank):
    blank.say("I want a page for my bakery.")
    return blank
