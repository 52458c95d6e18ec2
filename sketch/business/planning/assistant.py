"""The agent designer's overview, made fit to go public: every tool saves to the real table."""

from uuid import UUID

from pydantic import BaseModel

from builder.agents import planning
from builder.agents.planning.designing.designer import HELLO
from builder.agents.planning.designing.procedures import FROM_FACTS
from builder.agents.planning.language.meaning import key_for
from builder.agents.planning.reading.jobs import QUESTIONS
from builder.agents.shapes.overview import Overview, PlannedTool
from builder.agents.shapes.procedures import Procedure, Step
from builder.agents.shapes.tables import FixedValue, TableConnection, ToolColumn
from builder.agents.tables.fitting import fit
from builder.agents.tables.jobs import put_job
from builder.agents.validation import case_problems
from sketch.business.planning.intake import BY_CHAT, ENQUIRY, PURPOSES, Inbox
from sketch.business.planning.page import Sketch, facts_on
from sketch.business.reading.wishes import Wishes
from sketch.understanding.words import pattern
from studio.conversations.run import Run
from studio.engines.session import ModelSession

CHAT = "chat"
NOT_BUILT = UUID(int=0)  # Stands for the workspace and the agent until they exist.
MOST_FACTS = 200
ANSWERING = Procedure(
    key=key_for(QUESTIONS),
    name=QUESTIONS,
    when="The customer has a general question about the business.",
    steps=[Step(text=FROM_FACTS)],
)
# The designer keeps any sentence about the agent as a rule, even "and a chat assistant".
BINDING = pattern(r"""\b(?:never|not|no|(?:do|does|ca|must|should|wo)n't|only|must|should|always
    |if|when|unless|tell|hand|pass|up to|at most)\b""")
_ANY_PURPOSE = "|".join(one.cue for one in PURPOSES.values())
TAKING_DETAILS = pattern(rf"""(?!check|cancel|change|track|look|move|resched|refund)
    .*\b(?:{_ANY_PURPOSE}|details|name|e-?mail)""")


class Outline(BaseModel):
    """An overview without its tools and the page's facts, which follow from the other parts."""

    overview: Overview
    # Jobs that it has no real tool for and takes a message about, with how people ask for each.
    passed_on: dict[str, list[str]] = {}


class _Notes:
    def __init__(self, run: Run) -> None:
        self.note = run.note

    def show(self, overview: Overview) -> None:
        """The review shows all three parts at once."""


def plan_assistant(run: Run, wishes: Wishes) -> Outline:
    """The designer is not given the facts: they come from the page, so the two stay the same."""
    # Given a name, the designer does not ask the model for a title.
    asked = f"A chat assistant for {wishes.name or 'Visitors'}.\n{wishes.said('agent')}"
    brief = planning.Brief(type=CHAT, text=asked)
    overview = planning.design(run.model, brief, planning.Research(), _Notes(run))
    overview.facts = []
    overview.rules = [rule for rule in overview.rules if BINDING.search(rule)]
    overview.description = f"Answers visitors' questions for {wishes.name or 'the business'}."
    overview.title = f"{wishes.name} assistant" if wishes.name else "Website assistant"
    if overview.capabilities.greeting.startswith("Hello, this is the assistant"):
        named = f"Hello, this is the assistant for {wishes.name}. How can I help?"
        overview.capabilities.greeting = named if wishes.name else HELLO
    return _without_tools(overview, {})


def revise_assistant(model: ModelSession, before: Outline, text: str) -> tuple[Outline, str]:
    brief = planning.Brief(type=CHAT, text=before.overview.description)
    revision = planning.revise(model, before.overview, text, brief, planning.Research())
    if revision.overview is None:
        return before, ""
    return _without_tools(revision.overview, before.passed_on), revision.reply


def equipped(outline: Outline, sketch: Sketch, inbox: Inbox) -> Overview:
    """The overview as it is built."""
    overview = outline.overview.model_copy(deep=True)
    overview.facts = list(dict.fromkeys([*facts_on(sketch), *overview.facts]))[:MOST_FACTS]
    for purpose in dict.fromkeys([inbox.intake.purpose, ENQUIRY]):
        _add_job(overview, purpose, inbox, outline.passed_on)
    proposed = planning.propose_tests(overview)
    own = [case for case in overview.tests if case.key not in {one.key for one in proposed}]
    overview.tests = [c for c in [*proposed, *own] if not any(case_problems(c, overview, CHAT))]
    return Overview.model_validate(overview.model_dump())


def _without_tools(overview: Overview, passed_on: dict[str, list[str]]) -> Outline:
    """A sample tool would give real customers made-up answers."""
    with_tools = [one for one in overview.procedures if any(step.tool for step in one.steps)]
    others = {one.name: one.phrases for one in with_tools if not TAKING_DETAILS.match(one.name)}
    kept = [one for one in overview.procedures if one not in with_tools]
    answers = any(one.key == ANSWERING.key for one in kept)
    overview.procedures = kept if answers else [ANSWERING.model_copy(deep=True), *kept]
    overview.tools, overview.specialists, overview.deferred = [], [], []
    for procedure in overview.procedures:
        procedure.specialist = None
    overview.capabilities.identity = None
    overview.tests = [c for c in overview.tests if not any(case_problems(c, overview, CHAT))]
    return Outline(overview=overview, passed_on=passed_on | others)


def _tool(purpose: str, inbox: Inbox) -> PlannedTool:
    """Beside a booking, a plain enquiry asks only for a way to reach them, and no date."""
    job, main = PURPOSES[purpose].job, purpose == inbox.intake.purpose
    asked = [(f, one) for f, one in inbox.asked if main or one.role or f.type == "phone"]
    thanks = PURPOSES[purpose].form.thanks
    connection = TableConnection(
        workspace=inbox.table.workspace_id or NOT_BUILT,
        table=inbox.table.id,
        action="create",
        write=[ToolColumn(field=field.id, name=one.role or None) for field, one in asked],
        fixed=[FixedValue(field=f.id, value=way) for f, way in inbox.arriving_by(BY_CHAT).items()],
        message=inbox.intake.worded(thanks).replace("{", "").replace("}", ""),
    )
    planned = PlannedTool(
        name=key_for(job), description=f"{job}.", source="table", table=connection
    )
    tool = fit(planned, inbox.table)
    assert tool.table
    wanted = {
        field.id: field.required or one.required or one.role == "message" for field, one in asked
    }
    for column, parameter in zip(tool.table.write, tool.parameters, strict=True):
        parameter.required = wanted[column.field]
    return tool


def _add_job(
    overview: Overview, purpose: str, inbox: Inbox, passed_on: dict[str, list[str]]
) -> None:
    said = PURPOSES[purpose]
    when, phrases = f"The customer wants to {said.offer.lower()}", list(said.says)
    if purpose == ENQUIRY:
        when += ", leave a message, or have someone get back to them"
        phrases += [phrase for each in passed_on.values() for phrase in each[:2]]
    put_job(overview, _tool(purpose, inbox), name=said.job, when=f"{when}.", phrases=phrases[:10])
