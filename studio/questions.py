"""Question forms: one shape for every kind of design, and the check of an author's answers."""

from collections.abc import Sequence
from typing import Literal, Self

from pydantic import BaseModel, Field, model_validator

from studio.errors import Invalid
from studio.text import clean_text, quoted

MAX_QUESTIONS = 6
MAX_ANSWER_LENGTH = 2_000
UNSURE = "I'm not sure yet"


class Option(BaseModel):
    value: str
    label: str
    recommended: bool = False


class Question(BaseModel):
    id: str
    label: str  # A word or two, for moving between questions.
    prompt: str
    type: Literal["single", "multi", "text"]
    options: list[Option] = []
    allow_other: bool = False

    @model_validator(mode="after")
    def _options_fit_the_type(self) -> Self:
        values = [option.value for option in self.options]
        if (self.type == "text") == bool(values) or len(set(values)) != len(values):
            raise ValueError("A choice needs distinct options, and a text question takes none.")
        return self


class QuestionForm(BaseModel):
    title: str
    questions: list[Question] = Field(min_length=1, max_length=MAX_QUESTIONS)
    skip_label: str | None = None  # If set, the author may skip the form or just write instead.
    exclusive: bool = False  # Though it may be skipped, writing instead is refused.

    def allows(self, move: str) -> bool:
        """Whether this move may be made in place of answering."""
        instead = ("skip",) if self.exclusive else ("skip", "message")
        return bool(self.skip_label) and move in instead

    @model_validator(mode="after")
    def _ids_are_distinct(self) -> Self:
        if len({question.id for question in self.questions}) != len(self.questions):
            raise ValueError("Each question needs an id of its own.")
        return self


class Answer(BaseModel):
    """What the author sent for one question."""

    question_id: str
    values: list[str] = []
    text: str = ""
    unsure: bool = False


class Answered(BaseModel):
    """A checked answer, in the server's own wording."""

    question: Question
    chosen: list[Option]
    text: str
    unsure: bool

    @property
    def wording(self) -> str:
        if self.unsure:
            return UNSURE
        return "; ".join(filter(None, [*(option.label for option in self.chosen), self.text]))


def passed_over(form: QuestionForm) -> list[Answered]:
    """A form that was skipped. Its questions count as deferred, and are not asked again."""
    return [Answered(question=each, chosen=[], text="", unsure=True) for each in form.questions]


def check_answers(form: QuestionForm, answers: Sequence[Answer]) -> list[Answered]:
    """Every question must be answered once, or be marked as unsure."""
    asked = {question.id for question in form.questions}
    by_question: dict[str, Answer] = {}
    for answer in answers:
        if answer.question_id not in asked:
            raise Invalid(f"The form has no question {quoted(answer.question_id)}.")
        if answer.question_id in by_question:
            raise Invalid(f"The question {quoted(answer.question_id)} is answered twice.")
        by_question[answer.question_id] = answer
    return [
        _check(question, by_question.get(question.id, Answer(question_id=question.id)))
        for question in form.questions
    ]


def _check(question: Question, answer: Answer) -> Answered:
    name = quoted(question.prompt, 200)
    text = clean_text(
        answer.text, what=f"The answer to {name}", limit=MAX_ANSWER_LENGTH, required=False
    )
    offered = {option.value for option in question.options}
    for value in answer.values:
        if value not in offered:
            raise Invalid(f"{quoted(value)} is not one of the choices for {name}.")
    chosen = [option for option in question.options if option.value in answer.values]
    if answer.unsure and (chosen or text):
        raise Invalid(f"{name} is both answered and marked “{UNSURE}”. Keep one.")
    if not (answer.unsure or chosen or text):
        raise Invalid(f"Answer {name}, or choose “{UNSURE}”.")
    if question.type == "single" and len(chosen) > 1:
        raise Invalid(f"Choose only one answer for {name}.")
    if text and question.type != "text" and not question.allow_other:
        raise Invalid(f"{name} takes only the choices that are offered.")
    return Answered(question=question, chosen=chosen, text=text, unsure=answer.unsure)
