"""One interview for all three parts: only what the description leaves open."""

from builder.workspaces import planning
from builder.workspaces.planning import Progress
from builder.workspaces.planning.outline.interview import SKIP
from builder.workspaces.planning.reading.brief import OPENING
from sketch.business.planning.intake import ENQUIRY, PURPOSES, details_of, purpose_of
from sketch.business.planning.tables import workspace_brief
from sketch.business.reading.wishes import DETAILS, FACTS, NAME, OURS, PURPOSE, TRADE, Wishes
from studio.engines.session import ModelSession
from studio.questions import MAX_QUESTIONS, Option, Question, QuestionForm

MAX_ROUNDS = 2

ASK_NAME = Question(id=NAME, label="Name", prompt="What is your business called?", type="text")
ASK_TRADE = Question(id=TRADE, label="Your work", prompt="What does it do?", type="text")
ASK_FACTS = Question(
    id=FACTS,
    label="Prices and hours",
    prompt="What should visitors know? Give any prices, opening hours and contact details.",
    type="text",
)
ASK_PURPOSE = Question(
    id=PURPOSE,
    label="Visitors",
    prompt="What should a visitor be able to do?",
    type="single",
    options=[
        Option(value=key, label=one.offer, recommended=key == ENQUIRY)
        for key, one in PURPOSES.items()
    ],
)
ASK_DETAILS = Question(
    id=DETAILS,
    label="Their details",
    prompt="Besides a name and a message, what should they give you?",
    type="multi",
    options=[
        Option(value=label.lower(), label=label, recommended=label == "Email")
        for label in ("Email", "Phone", "Address", "Preferred date")
    ],
    allow_other=True,
)


def next_form(model: ModelSession, wishes: Wishes, progress: Progress) -> QuestionForm | None:
    """A second form follows only if the first told us what the business does."""
    brief = wishes.brief
    asked = {answer.question.id for answer in brief.answers}
    if brief.rounds >= MAX_ROUNDS or (brief.rounds and not wishes.answer(TRADE)):
        return None
    questions = [one for one in _about_the_business(wishes) if one.id not in asked]
    # An author who has said what to track needs no help to choose tables.
    if wishes.trade and not wishes.english("tables") and all(id.startswith(OURS) for id in asked):
        form = planning.next_questions(model, workspace_brief(wishes), progress)
        own = form.questions if form else []
        questions += [one for one in own if not one.id.startswith(OPENING)]
    if not questions:
        return None
    title = "A little more" if brief.rounds else "A few questions first"
    return QuestionForm(title=title, questions=questions[:MAX_QUESTIONS], skip_label=SKIP)


def _about_the_business(wishes: Wishes) -> list[Question]:
    public = not {"page", "agent"} <= wishes.refused
    undecided = public and not purpose_of(wishes)
    open_topics = [
        (ASK_NAME, not wishes.name),
        (ASK_TRADE, not wishes.trade),
        (ASK_FACTS, public and not wishes.facts and not wishes.brief.references),
        (ASK_PURPOSE, undecided),
        (ASK_DETAILS, undecided and not details_of(wishes)),
    ]
    return [question for question, is_open in open_topics if is_open]
