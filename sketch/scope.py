"""What has been agreed about a page: the record behind Making / For / Includes / Later."""

from typing import Literal

from pydantic import BaseModel, ConfigDict


class Parked(BaseModel):
    """An idea that the author put off."""

    model_config = ConfigDict(frozen=True)

    subject: str
    phrase: str = ""


class Question(BaseModel):
    """The one thing that the author has been asked, and what a yes would do.

    A yes to "unpark" puts the parked `subject` on the page, and a yes to "new_goal" starts a
    clean page for the goal `subject`. "clarify" asks for other words, so a yes does nothing;
    if it has `choices`, naming one of them completes `phrase`.
    """

    model_config = ConfigDict(frozen=True)

    text: str
    kind: Literal["unpark", "new_goal", "clarify"] = "clarify"
    subject: str = ""
    phrase: str = ""
    choices: tuple[str, ...] = ()


class Scope(BaseModel):
    """The goal and the audience are the author's own words."""

    goal: str = ""
    audience: str = ""
    includes: list[str] = []
    parked: list[Parked] = []
    question: Question | None = None
