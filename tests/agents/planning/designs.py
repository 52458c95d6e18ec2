"""A model that contributes nothing unless a test scripts it, and ways to design with it."""

from pathlib import Path

from builder.agents import planning
from builder.agents.shapes.tools import Tool, ToolContract
from builder.agents.tools.samples import check_examples
from builder.agents.validation import overview_problems
from studio.questions import Answered
from tests.scripted import ScriptedEngine

SHOP = (
    "Chat support for Fernway Outfitters. It should track orders, cancel orders that haven't "
    "shipped yet, and give refunds up to $75. Anything larger goes to a person. "
    "Gift wrap costs $4. We're open from 9am to 5pm."
)
DULL = {
    "Jobs": {"jobs": []},
    "JobDetail": {"customer_says": ["", ""], "kind": "answer", "ask_for": [], "private": False},
    "Suggestions": {"requests": ["Book a repair", "Check repair status", "Talk to a human"]},
    "Section": {"holds": "information"},
    "Asked": {"question": "What does that cost?"},
    "Translated": {"translation": ""},
    "WorkSteps": {"steps": []},
    "Incoming": {"message": ""},
    "Title": {"title": ""},
    "Wish": {"intent": "add"},
    "Reply": {"answer": ""},
    "Advice": {"instruction": ""},
}


class Watcher:
    def __init__(self):
        self.shown = []

    def note(self, text): ...

    def show(self, overview):
        self.shown.append(overview)


def model(**answers):
    return ScriptedEngine(**DULL | answers).session()


def checked(overview, type):
    """Whatever is designed must be fit to build."""
    assert overview_problems(overview, type) == []
    for tool in overview.tools:
        if tool.source == "sample":
            contract = tool.model_dump(include=set(ToolContract.model_fields))
            assert check_examples(Tool(**contract, connection=tool.sample)) == []
    return overview


def design(text, type="chat", *, research=None, answers=(), references=(), **script):
    brief = planning.Brief(type=type, text=text, answers=answers, references=references)
    found = research or planning.Research()
    return checked(planning.design(model(**script), brief, found, Watcher()), type)


def form_for(text, type="chat", *, answers=(), rounds=0):
    brief = planning.Brief(type=type, text=text, answers=answers, rounds=rounds)
    return planning.next_form(model(), brief, planning.Research())


def revise(overview, message, type="chat", *, references=(), **script):
    brief = planning.Brief(type=type, text="", references=references)
    revision = planning.revise(model(**script), overview, message, brief, planning.Research())
    if revision.overview:
        checked(revision.overview, type)
    return revision


def answered(form, **given):
    """A list chooses options by label, and a text is written in. The rest are "not sure"."""
    return [
        Answered(
            question=question,
            chosen=[
                one for one in question.options if isinstance(said, list) and one.label in said
            ],
            text=said if isinstance(said, str) else "",
            unsure=said is None,
        )
        for question in form.questions
        for said in [given.get(question.id)]
    ]


def policy(name):
    text = (Path(__file__).parent / "policies" / name).read_text(encoding="utf-8")
    return planning.Reference(name=name, text=text)


def names(overview):
    return [procedure.name for procedure in overview.procedures]


def gated(overview):
    return [tool.name for tool in overview.tools if tool.requires_verification]


def limits(overview):
    return {
        (tool.name, one.name): one.maximum
        for tool in overview.tools
        for one in tool.parameters
        if one.maximum is not None
    }


def case_of(overview, key):
    return next(case for case in overview.tests if case.key == key)
