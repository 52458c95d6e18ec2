import pytest

from studio.conversations import kinds
from studio.questions import Option, Question, QuestionForm
from tests.conversations.helpers import Talk

FORM = QuestionForm(
    title="About you",
    questions=[
        Question(
            id="size",
            label="Size",
            prompt="How big is the team?",
            type="single",
            options=[Option(value="s", label="Small"), Option(value="l", label="Large")],
        ),
        Question(
            id="days",
            label="Days",
            prompt="When are you open?",
            type="multi",
            options=[Option(value="mo", label="Monday"), Option(value="tu", label="Tuesday")],
            allow_other=True,
        ),
        Question(id="pain", label="Pain", prompt="What hurts?", type="text"),
    ],
)


class Echo(kinds.DesignKind):
    """A kind of design that does whatever the test puts in `step`."""

    type = agent = label = "echo"
    summary, icon, examples, templates = "", "table", (), ""

    def step(self, run):
        run.conclude(f"You said: {run.move.text}")

    def admit(self, design, move, gate):
        return move.name

    def run(self, run):
        self.step(run)

    def describe(self, design):
        return {}

    def result_path(self, design):
        return None

    def page_context(self, design, gate, actor):
        return {}

    def standing(self, design, gate_type):
        return "Idle", "grey"


@pytest.fixture(autouse=True)
def echo(monkeypatch, settings):
    settings.WORK_RUNNER = "tests.conversations.helpers.IdleRunner"
    kind = Echo()
    monkeypatch.setitem(kinds._kinds, kind.type, kind)
    return kind


@pytest.fixture
def talk(api):
    """A design whose first turn is queued."""
    return Talk(api, "echo", "Hello")
