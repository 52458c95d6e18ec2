"""Routing knows nothing of forms, so "let people book online" can sound like something else."""

from dataclasses import dataclass

from sketch import routing
from sketch.connections import matching, wishes
from sketch.content import Content
from sketch.routing.router import LONGEST_ROUTED
from sketch.routing.speech import plain, tidy
from sketch.scope import Scope
from sketch.understanding.speech import request

Steps = tuple[routing.Step, ...]


@dataclass(frozen=True)
class Pick(routing.Answer):
    """One of a question's choices, and the phrase that was waiting for it."""

    choice: str
    phrase: str


def steer(phrase: str, steps: Steps, scope: Scope, content: Content) -> Steps:
    """The steps as they were routed, unless the phrase is plainly about a connection."""
    if len(phrase) > LONGEST_ROUTED:
        return steps
    question = scope.question
    if (
        question
        and question.choices
        and (choice := matching.choice_meant(phrase, question.choices))
    ):
        return (Pick("yes", choice, question.phrase),)
    if not wishes.CUES.search(phrase) or any(_stands(step, content) for step in steps):
        return steps
    said = tidy(plain(phrase))
    return (routing.Content(said),) if wishes.read(request(said), content) else steps


def _stands(step: routing.Step, content: Content) -> bool:
    match step:
        case routing.Content(text=text):
            return wishes.read(request(text), content) is not None
        case routing.Ask(question=question):
            return question.kind == "unpark"
    return isinstance(step, routing.Park | routing.Answer | routing.Undo | routing.Redo)
