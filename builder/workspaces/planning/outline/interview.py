"""Decides whether to ask the author anything, and what."""

import re

from builder.workspaces.planning.interface import Brief, Progress
from builder.workspaces.planning.language.names import match_name, plural
from builder.workspaces.planning.language.vocabulary import Words
from builder.workspaces.planning.outline.adapting import (
    MORE,
    listed_in,
    tables_spoken_of,
)
from builder.workspaces.planning.outline.goal import (
    FEWEST_TABLES,
    MOST_TABLES,
    OWN,
    Goal,
    find_goal,
    invented_tables,
    own_tables,
    says_enough,
)
from builder.workspaces.planning.outline.naming import names_for
from builder.workspaces.planning.outline.translating import translated
from builder.workspaces.planning.reading.brief import OPENING, read_brief
from builder.workspaces.planning.reading.columns import read_column
from builder.workspaces.planning.wishes import WishedField, Wishes
from builder.workspaces.sharing.examples import Example
from studio.engines.session import ModelSession
from studio.questions import MAX_QUESTIONS, Answered, Option, Question, QuestionForm

MAX_ROUNDS = 3
SKIP = "Skip to the plan"
TABLES, STAGES, DETAILS = f"{OWN}.tables", f"{OWN}.stages.", f"{OWN}.details."


def next_questions(model: ModelSession, brief: Brief, progress: Progress) -> QuestionForm | None:
    if not _may_ask(brief):
        return None
    wishes, words = read_brief(model, brief)
    if wishes.listed:
        return None
    progress.note("Thinking about what to ask you")
    goal = find_goal(model, brief, wishes, words)
    if goal.example:
        questions = _from_template(model, goal, goal.example, wishes)
        if words.say("ask_tables", "") and not words.english:
            return _form(_about_more_tables(model, goal, goal.example, words))
    elif brief.rounds or wishes.trade or says_enough(goal):
        return _form(_about_own_tables(model, own_tables(model, goal), words))
    else:
        questions = _opening()
    return _form(questions if words.english else _in_own_language(model, questions, words))


def _form(questions: list[Question]) -> QuestionForm | None:
    if not questions:
        return None
    return QuestionForm(
        title="A few questions first", questions=questions[:MAX_QUESTIONS], skip_label=SKIP
    )


def _may_ask(brief: Brief) -> bool:
    """A further form follows only the opening one, and only if that taught us something."""
    if not brief.rounds:
        return True
    opening = all(answer.question.id.startswith(OPENING) for answer in brief.answers)
    learnt = any(not answer.unsure for answer in brief.answers)
    return brief.rounds < MAX_ROUNDS - 1 and opening and learnt


def _opening() -> list[Question]:
    prompts = {
        "Your work": "What does your business or team do?",
        "The problem": "What is hardest to keep track of today?",
    }
    return [
        Question(id=f"{OPENING}{n}", label=label, prompt=prompt, type="text")
        for n, (label, prompt) in enumerate(prompts.items())
    ]


def _from_template(
    model: ModelSession, goal: Goal, example: Example, wishes: Wishes
) -> list[Question]:
    names = names_for(model, goal, example)
    settled = {
        *tables_spoken_of(goal, example),
        *(t for t in names if match_name(t, wishes.ruled_out)),
    }

    def worded(text: str) -> str:
        def name(found: re.Match[str]) -> str:
            word = names.get(found[1], found[1])
            word = plural(word) if found[2] else word
            return word.lower() if found.start() else word

        return re.sub(r"\{([^}:]+)(:plural)?\}", name, text)

    questions = []
    for asked in example.guide.questions:
        options = [o for o in asked.options if not (o.tables and set(o.tables) <= settled)]
        decides = any(option.tables for option in options)
        if asked.fills or (decides and (asked.type == "multi" or options == asked.options)):
            questions.append(
                Question(
                    id=f"{example.slug}.{asked.id}",
                    label=worded(asked.label),
                    prompt=worded(asked.prompt),
                    type=asked.type,
                    options=[
                        Option(value=o.value, label=worded(o.label), recommended=o.recommended)
                        for o in options
                    ],
                    allow_other=asked.allow_other,
                )
            )
    return questions


def _about_more_tables(
    model: ModelSession, goal: Goal, example: Example, words: Words
) -> list[Question]:
    """In place of the template's own questions, which are in English."""
    names = names_for(model, goal, example)
    more = [
        name
        for name in names
        if name not in [*example.guide.core, *tables_spoken_of(goal, example)]
    ]
    labels = translated(model, [names[name] for name in more], words)
    options = [Option(value=name, label=labels[names[name]]) for name in more]
    return [_which_tables(f"{example.slug}.{MORE}", options, words)] if options else []


def _which_tables(question_id: str, options: list[Option], words: Words) -> Question:
    label, prompt = words.say("tables"), words.say("ask_tables")
    return Question(
        id=question_id,
        label=label,
        prompt=prompt,
        type="multi",
        options=options,
        allow_other=question_id == TABLES,
    )


def _about_own_tables(
    model: ModelSession, tables: dict[str, str | None], words: Words
) -> list[Question]:
    """An option's value holds its table's role and name, so that the outline need not ask again."""
    labels = (
        {name: plural(name) for name in tables}
        if words.english
        else translated(model, list(tables), words)
    )
    options = [
        Option(value=f"{role or ''}:{name}", label=labels[name]) for name, role in tables.items()
    ]
    questions = [_which_tables(TABLES, options, words)]
    for role, prefix, topic in (("thing", DETAILS, "details"), ("activity", STAGES, "stages")):
        for name in [name for name in tables if tables[name] == role][:1]:
            prompt = words.say(f"ask_{topic}").format(
                name.lower() if words.english else labels[name]
            )
            questions.append(
                Question(id=prefix + name, label=words.say(topic), prompt=prompt, type="text")
            )
    return questions


def take_own_answers(
    model: ModelSession, goal: Goal, answers: list[Answered], wishes: Wishes, words: Words
) -> None:
    """Choose the tables of a goal that no template is near."""
    given = {answer.question.id: answer for answer in answers}
    if not wishes.trade:
        invented_tables(model, goal)  # This also names the trade.
    for name, role in _tables_wanted(model, goal, given.get(TABLES), words).items():
        if not match_name(name, wishes.ruled_out):
            wishes.add_table(name).role = role
    for table in wishes.tables:
        if answer := given.get(DETAILS + table.name):
            table.fields += [read_column(item, words) for item in listed_in(answer, words)]
        if (answer := given.get(STAGES + table.name)) and len(
            stages := listed_in(answer, words)
        ) > 1:
            table.add(WishedField(label=words.say("status"), options=stages))


def _tables_wanted(
    model: ModelSession, goal: Goal, answer: Answered | None, words: Words
) -> dict[str, str | None]:
    if not answer:
        return own_tables(model, goal)
    typed = listed_in(answer.model_copy(update={"chosen": []}), words)
    wanted = max(FEWEST_TABLES - len(typed), len(answer.chosen))
    offered = [*answer.chosen, *(o for o in answer.question.options if o not in answer.chosen)]
    parts = [option.value.partition(":") for option in offered[: None if answer.unsure else wanted]]
    tables = [*((name, role or None) for role, _, name in parts), *((name, None) for name in typed)]
    return dict(tables[: max(MOST_TABLES, len(answer.chosen) + len(typed))])


def _in_own_language(
    model: ModelSession, questions: list[Question], words: Words
) -> list[Question]:
    texts = [t for q in questions for t in (q.label, q.prompt, *(o.label for o in q.options))]
    found = translated(model, texts, words)
    for question in questions:
        question.label, question.prompt = found[question.label], found[question.prompt]
        for option in question.options:
            option.label = found[option.label]
    return questions
