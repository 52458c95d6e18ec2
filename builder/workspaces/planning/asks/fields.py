"""Questions about one table's fields and sample rows."""

from collections.abc import Mapping, Sequence
from typing import Annotated, Any, Literal

from pydantic import BaseModel, Field

from builder.workspaces.planning.asks.shapes import (
    Name,
    Phrase,
    answer_in,
    by_label,
    exactly,
    example,
)
from studio.engines.session import ModelSession


class Columns(BaseModel):
    columns: list[Name] = Field(min_length=3, max_length=7)


def columns(
    model: ModelSession, business: str, table: str, language: str, attempt: int
) -> list[str]:
    return model.ask(
        Columns,
        instruction="List the most useful columns for this table.",
        examples=[
            (
                "Business: pottery\nTable: Firing",
                Columns(columns=["Date", "Status", "Temperature", "Number of pots", "Cost"]),
            )
        ],
        text=f"Business: {business}\nTable: {table}{answer_in(language)}",
        attempt=attempt,
    ).columns


KINDS = {
    "words": "text",
    "number": "number",
    "money": "currency",
    "date": "date",
    "yes/no": "checkbox",
}


def kinds(model: ModelSession, table: str, labels: Sequence[str], attempt: int) -> dict[str, str]:
    answers = by_label(
        model,
        "Kinds",
        dict.fromkeys(labels, Literal[tuple(KINDS)]),
        instruction="Say what is typed into each column: words, number, money, date or yes/no.",
        examples=[
            (
                "Pots: Glaze, Diameter, Dishwasher safe, Clay, Postage, Fired, Shape",
                example(
                    glaze="words",
                    diameter="number",
                    dishwasher_safe="yes/no",
                    clay="words",
                    postage="money",
                    fired="date",
                    shape="words",
                ),
            )
        ],
        text=f"{table}: {', '.join(labels)}",
        max_tokens=60 + 30 * len(labels),
        attempt=attempt,
    )
    return {label: KINDS[answer] for label, answer in answers.items()}


class Choices(BaseModel):
    choices: list[Name] = Field(min_length=3, max_length=5)


def choices(
    model: ModelSession, business: str, table: str, label: str, language: str, attempt: int
) -> list[str]:
    menu = label if table.lower() in label.lower() else f"{table} {label.lower()}"
    return model.ask(
        Choices,
        instruction="List the choices of this drop-down menu.",
        examples=[
            (
                "Business: pottery\nMenu: Firing status",
                Choices(choices=["Planned", "Loaded", "Cooling", "Done"]),
            ),
            (
                "Business: choir\nMenu: Singer voice",
                Choices(choices=["Soprano", "Alto", "Tenor", "Bass"]),
            ),
        ],
        text=f"Business: {business}\nMenu: {menu}{answer_in(language)}",
        attempt=attempt,
    ).choices


def samples(
    model: ModelSession,
    business: str,
    table: str,
    numeric: Mapping[str, bool],
    count: int,
    language: str,
) -> dict[str, list[Any]]:
    """Values for each column, which is numeric or not."""
    amount = Annotated[int, Field(ge=0, le=9_999_999)]
    return by_label(
        model,
        "Samples",
        {
            label: exactly(count, amount if is_number else Name)
            for label, is_number in numeric.items()
        },
        instruction="Invent short, realistic, varied example values for each column of this table.",
        examples=[
            (
                "Business: pottery\nTable: Glaze\nColumns: Glaze name, Finish, Price",
                example(
                    glaze_name=["Celadon", "Tenmoku", "Oatmeal", "Cobalt wash"],
                    finish=["Glossy", "Speckled", "Matt", "Satin"],
                    price=[18, 24, 15, 32],
                ),
            )
        ],
        text=f"Business: {business}\nTable: {table}\nColumns: {', '.join(numeric)}"
        + answer_in(language),
        max_tokens=60 + 25 * count * len(numeric),
        attempt=1,  # On a first attempt a small model repeats its likeliest value.
    )


class Formula(BaseModel):
    formula: Phrase


def formula(model: ModelSession, wanted: str, names: Sequence[str]) -> str:
    return model.ask(
        Formula,
        instruction="Write the calculation with + - * / and the columns given. "
        "If they are not enough, leave it empty.",
        examples=[
            (
                "Columns: {pots}, {broken}, {cost}\nGood pots: what is left after breakages",
                Formula(formula="{pots} - {broken}"),
            )
        ],
        text=f"Columns: {', '.join(f'{{{name}}}' for name in names)}\n{wanted[:300]}",
        tier="strong",
    ).formula
