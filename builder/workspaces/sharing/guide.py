"""A starter's guide: who it suits, and how to adapt it. A shared one has only a date."""

from collections.abc import Iterator
from datetime import date
from typing import Annotated, Literal, Self

from pydantic import BaseModel, Field, model_validator

from builder.records.plan import Plan
from studio.errors import Invalid
from studio.text import quoted

MAX_ITEMS = 200
MAX_QUESTIONS = 20

Name = Annotated[str, Field(min_length=1, max_length=100)]
Sentence = Annotated[str, Field(min_length=1, max_length=500)]
Names = Annotated[list[Name], Field(max_length=MAX_ITEMS)]


class GuideOption(BaseModel):
    value: Name
    label: Sentence
    recommended: bool = False
    tables: Names = []  # The tables beyond the core that this choice calls for.


class GuideQuestion(BaseModel):
    """In its prompt and labels, {Table} and {Table:plural} stand for a table's name."""

    id: Name
    label: Name
    prompt: Sentence
    type: Literal["single", "multi", "text"]
    allow_other: bool = False
    options: list[GuideOption] = Field(default=[], max_length=MAX_ITEMS)
    fills: Sentence | None = None  # "Table.field" takes the answer as options; "Table", as samples.

    @model_validator(mode="after")
    def _options_fit_the_type(self) -> Self:
        values = [option.value for option in self.options]
        if (self.type == "text") == bool(values) or len(set(values)) != len(values):
            raise ValueError("A choice needs distinct options, and a text question takes none")
        return self


class Guide(BaseModel):
    samples_dated: date | None = None  # The day that the sample rows' dates lie around.
    trades: Names = []
    problems: list[Sentence] = Field(default=[], max_length=MAX_ITEMS)
    core: Names = []
    also_called: dict[Name, Names] = {}
    trade_words: dict[Name, dict[Name, Name]] = {}
    specific: list[Sentence] = Field(default=[], max_length=MAX_ITEMS)
    questions: list[GuideQuestion] = Field(default=[], max_length=MAX_QUESTIONS)

    def check_against(self, plan: Plan) -> None:
        """The planner relies on a guide naming only what its plan holds."""
        tables = {table.name for table in plan.objects}
        fields = {f"{table.name}.{field.name}" for table in plan.objects for field in table.fields}
        fills = [question.fills for question in self.questions if question.fills]
        unknown = [
            *(name for name in self._tables_named() if name not in tables),
            *(name for name in self.specific if name not in fields),
            *(name for name in fills if name not in tables | fields),
        ]
        if unknown:
            raise Invalid(f"The guide names {quoted(unknown[0])}, which is not in the plan.")
        if len({question.id for question in self.questions}) < len(self.questions):
            raise Invalid("Each of the guide's questions needs an id of its own.")

    def _tables_named(self) -> Iterator[str]:
        yield from (*self.core, *self.also_called)
        for words in self.trade_words.values():
            yield from words
        for question in self.questions:
            for option in question.options:
                yield from option.tables
