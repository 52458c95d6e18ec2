"""What a phrase can ask for. A phrase is routed to one or more steps, to be taken in order."""

from dataclasses import dataclass
from typing import Literal

from sketch.look.style import Wish
from sketch.scope import Question

Verdict = Literal["yes", "no", "unsure"]


@dataclass(frozen=True)
class Answer:
    """A yes or a no closes the open question; "unsure" leaves it open."""

    verdict: Verdict


@dataclass(frozen=True)
class Think:
    """Thinking aloud, or small talk. Nothing changes, and an open question stays open."""


@dataclass(frozen=True)
class Park:
    subject: str
    phrase: str


@dataclass(frozen=True)
class Ask:
    """Always the last step of its phrase."""

    question: Question


@dataclass(frozen=True)
class Goal:
    """The first goal. `text` is what understanding should read."""

    goal: str
    text: str


@dataclass(frozen=True)
class Audience:
    audience: str


@dataclass(frozen=True)
class Undo:
    pass


@dataclass(frozen=True)
class Redo:
    pass


@dataclass(frozen=True)
class Look:
    wishes: tuple[Wish, ...]


@dataclass(frozen=True)
class Content:
    """Words for understanding, without fillers, false starts or corrected versions."""

    text: str


Step = Answer | Think | Park | Ask | Goal | Audience | Undo | Redo | Look | Content
