"""A starter's guide: who it suits, and how to adapt it. A shared template has an empty one."""

from datetime import date
from typing import Literal

from pydantic import BaseModel


class GuideOption(BaseModel):
    value: str
    label: str
    recommended: bool = False
    tables: list[str] = []  # The tables beyond the core that this choice calls for.


class GuideQuestion(BaseModel):
    """In its prompt and labels, {Table} and {Table:plural} stand for a table's name."""

    id: str
    label: str
    prompt: str
    type: Literal["single", "multi", "text"]
    allow_other: bool = False
    options: list[GuideOption] = []
    fills: str | None = None  # "Table.field" takes the answer as options; "Table", as samples.


class Guide(BaseModel):
    samples_dated: date | None = None  # The day that the sample rows' dates lie around.
    trades: list[str] = []
    problems: list[str] = []
    core: list[str] = []
    also_called: dict[str, list[str]] = {}
    trade_words: dict[str, dict[str, str]] = {}
    specific: list[str] = []
    questions: list[GuideQuestion] = []
