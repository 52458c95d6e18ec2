"""The next form of questions, if any decision is still worth asking about."""

import re

from builder.agents.planning.asks.jobs import usual_jobs
from builder.agents.planning.designing.workflows import find_work
from builder.agents.planning.interface import Brief, Research
from builder.agents.planning.language import cues
from builder.agents.planning.reading.brief import Reading, read_brief
from builder.agents.planning.reading.jobs import MESSAGE, QUESTIONS, ROUTINE
from builder.agents.planning.topics import JOBS, choices, open_topics
from builder.workspaces.planning.language.names import tidy
from studio.engines.session import ModelSession
from studio.questions import MAX_QUESTIONS, Question, QuestionForm

MOST_ROUNDS = 3
MOST_OPTIONS = 7


def next_form(model: ModelSession, brief: Brief, research: Research) -> QuestionForm | None:
    # An author who was unsure of everything has left nothing new to ask about.
    if brief.rounds >= MOST_ROUNDS or (brief.answers and all(one.unsure for one in brief.answers)):
        return None
    reading = read_brief(model, brief)
    work = find_work(model, reading.sentences) if brief.type == "background" else []
    asked = {answer.question.id for answer in brief.answers}
    topics = [topic for topic in open_topics(reading, work) if topic.question.id not in asked]
    if not any(topic.pressing for topic in topics):
        return None
    questions = [
        _with_usual_jobs(model, topic.question, reading, research)
        if topic.question.id == JOBS
        else topic.question
        for topic in topics[:MAX_QUESTIONS]
    ]
    return QuestionForm(
        title="A little more" if brief.rounds else "A few decisions", questions=questions
    )


def _with_usual_jobs(
    model: ModelSession, question: Question, reading: Reading, research: Research
) -> Question:
    """Only here may other agents and the web suggest a job, as the author does the choosing."""
    about = f"{reading.english[:300]}\n{research.findings[:400]}".strip()
    suggested = [tidy(name) for name in usual_jobs(model, about)]
    nearest = [one.name for example in research.examples[:1] for one in example.procedures[:2]]
    usable = [
        name
        for name in [*suggested, *nearest]
        if 1 < len(name.split()) < 7 and not cues.has(name, *ROUTINE) and not re.search(r"\d", name)
    ]
    labels = {name.lower(): name for name in [*(job.name for job in reading.jobs), *usable]}
    usual = [
        QUESTIONS,
        "Look up an account" if reading.brief.type == "copilot" else MESSAGE,
    ]
    options = choices(list(dict.fromkeys([*list(labels.values())[: MOST_OPTIONS - 2], *usual])))
    return question.model_copy(update={"type": "multi", "options": options, "allow_other": True})
