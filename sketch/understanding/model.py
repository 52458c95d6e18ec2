"""The four small questions that the model is asked.

The local model reads slowly and writes more slowly still. So instructions and examples are fixed,
which lets it cache them, and both what varies and the answer are a few words long.
"""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import Annotated, Generic, Literal, TypeVar, cast

from django.utils.text import Truncator
from pydantic import BaseModel, Field

from studio.engines.errors import Overflow
from studio.engines.session import ModelSession

Answer = TypeVar("Answer", bound=BaseModel)
Heading = Annotated[str, Field(min_length=3, max_length=40)]

MOST_WORDS = 40
NO_FACTS = "Use sentence case. Never invent a name, place, number, price, time or claim."


class Opening(BaseModel):
    headline: str = Field(min_length=8, max_length=70)
    about: str = Field(min_length=20, max_length=180)
    cards: list[Heading] = Field(min_length=3, max_length=3)


class Place(BaseModel):
    heading: Heading
    kind: Literal["offer", "story", "practical"]


class Line(BaseModel):
    line: str = Field(min_length=10, max_length=160)


class Rewording(BaseModel):
    new: str = Field(min_length=3, max_length=600)


@dataclass(frozen=True)
class Prompt(Generic[Answer]):
    schema: type[Answer]
    instruction: str
    examples: Sequence[tuple[str, Answer]]


OPENING = Prompt(
    Opening,
    "Write the start of a web page for the owner: an inviting headline, one short sentence to "
    f"visitors, and three things that they will find. {NO_FACTS}",
    [
        (
            "my shoe repair stall",
            Opening(
                headline="New life for well-worn shoes",
                about="We mend the pairs you love, so you can keep walking in them.",
                cards=["Heels and soles", "Stitching", "Leather care"],
            ),
        ),
        (
            "our stargazing club in Exeter",
            Opening(
                headline="See more of the night sky",
                about="Come and look up with people who are as curious as you.",
                cards=["Observing nights", "Talks", "Telescope help"],
            ),
        ),
    ],
)
PLACE = Prompt(
    Place,
    "Give a short heading for a sentence on a web page. Its kind is offer (something sold or "
    "provided), story (who we are) or practical (good to know).",
    [
        ("We also resole climbing boots.", Place(heading="Climbing boots", kind="offer")),
        ("My aunt started it all in her shed.", Place(heading="Our story", kind="story")),
        ("There is a ramp at the side door.", Place(heading="Access", kind="practical")),
        ("I run a course on map reading.", Place(heading="Map reading", kind="offer")),
        # The model falls back on its last example's heading, so that must suit anything.
        ("Please bring a warm coat.", Place(heading="Good to know", kind="practical")),
    ],
)
LINE = Prompt(
    Line,
    f"Write one short sentence to visitors for a section of a web page. {NO_FACTS}",
    [
        (
            "Page: my shoe repair stall\nSection: Key cutting",
            Line(line="Need a spare? Ask us about key cutting when you drop in."),
        ),
        (
            "Page: our stargazing club\nSection: The committee",
            Line(line="Get to know the people who keep the club going."),
        ),
    ],
)
REWORDING = Prompt(
    Rewording,
    f"Reword a text from a web page as asked, and keep its facts. {NO_FACTS}",
    [
        (
            "Text: We are here to repair all of your shoes\nAsked: make it shorter",
            Rewording(new="Shoes, repaired"),
        ),
        (
            "Text: Members meet to observe the sky.\nAsked: make it friendlier",
            Rewording(new="Come and enjoy the sky with us."),
        ),
    ],
)


class NeedsModel(Exception):
    """A phrase that was only being tried out has a question for the model."""


class Model:
    """Remembers its answers, so that a turn can start again at no cost."""

    def __init__(self, session: ModelSession | None) -> None:
        self.session = session
        self._answers: dict[tuple[str, str, int], BaseModel] = {}

    def ask(self, prompt: Prompt[Answer], text: str, attempt: int = 0) -> Answer:
        if self.session is None:
            raise NeedsModel
        key = (prompt.schema.__name__, text, attempt)
        if key not in self._answers:
            self._answers[key] = _ask(self.session, prompt, text, attempt=attempt)
        return cast(Answer, self._answers[key])


def brief(text: str) -> str:
    """As much of the author's text as the model needs to see."""
    return Truncator(Truncator(text).words(MOST_WORDS)).chars(MOST_WORDS * 8)


def warm(session: ModelSession) -> None:
    """Have the model read the fixed part of the prompts that most phrases need."""
    for prompt in (OPENING, PLACE, LINE):
        with suppress(Overflow):
            _ask(session, cast(Prompt[BaseModel], prompt), "a", max_tokens=1)


def _ask(
    session: ModelSession,
    prompt: Prompt[Answer],
    text: str,
    attempt: int = 0,
    max_tokens: int = 400,
) -> Answer:
    return session.ask(
        prompt.schema,
        instruction=prompt.instruction,
        examples=prompt.examples,
        text=text,
        attempt=attempt,
        max_tokens=max_tokens,
    )
