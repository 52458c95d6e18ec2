import pytest

from builder.agents import planning
from builder.agents.planning import Revision
from tests.agents.drafts.examples import AgentTalk, overview_of


class Planner:
    """Stands in for the model's steps, which have tests of their own."""

    def __init__(self):
        self.form = self.overview = self.plain_answer = None
        self.change = lambda overview: None
        self.briefs, self.research = [], None

    def answer(self, model, message, brief, research):
        return self.plain_answer

    def next_form(self, model, brief, research):
        return self.form

    def design(self, model, brief, research, progress):
        self.briefs.append(brief)
        self.research = research
        return self.overview or overview_of(brief.type)

    def revise(self, model, overview, message, brief, research):
        self.briefs.append(brief)
        return self.fix(model, overview, None, message)

    def fix(self, model, overview, case, failure):
        self.told = case, failure
        overview = overview.model_copy(deep=True)
        self.change(overview)
        return Revision(overview=overview)


@pytest.fixture
def planner(monkeypatch, settings):
    settings.WORK_RUNNER = "tests.conversations.helpers.IdleRunner"
    planner = Planner()
    for name in ("answer", "next_form", "design", "revise", "fix"):
        monkeypatch.setattr(planning, name, getattr(planner, name))
    return planner


@pytest.fixture
def designed(api, planner):
    return AgentTalk(api)


@pytest.fixture
def built(designed):
    assert designed.build()["ready"], designed.design
    return designed


@pytest.fixture
def opened(built):
    assert built.hand_off().status_code == 200
    return built


@pytest.fixture
def redesign(planner):
    """Change a design's overview, as a message would."""

    def send(talk, change):
        planner.change = change
        return talk.do("messages", message="Change it.")

    return send
