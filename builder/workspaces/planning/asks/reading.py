"""Questions about an author's own words."""

from collections.abc import Sequence
from typing import Literal

from pydantic import BaseModel, Field

from builder.workspaces.planning.asks.shapes import MAX_QUOTED, Name, Phrase, answer_in
from builder.workspaces.planning.language.names import tidy
from studio.engines.session import ModelSession

MAX_BRIEF_QUOTED = 4_000
MOST_TABLES_READ = 12


class Listing(BaseModel):
    table: Name
    columns: list[Name] = Field(max_length=20)


def read_listing(model: ModelSession, sentence: str) -> Listing:
    return model.ask(
        Listing,
        instruction="Copy from the sentence the thing that is recorded, and the details kept about "
        "it. Use its own words and language. If it lists no details, give no columns.",
        examples=[
            (
                "Whenever a kiln is fired we jot the temperature, the firing date and glaze used",
                Listing(table="kiln", columns=["temperature", "firing date", "glaze used"]),
            ),
            ("It is busy, noisy and we are always late", Listing(table="", columns=[])),
        ],
        text=sentence[:MAX_QUOTED],
        tier="strong",
    )


class TableName(BaseModel):
    table: Name = Field(min_length=2)


def name_table(model: ModelSession, columns: Sequence[str]) -> str:
    answer = model.ask(
        TableName,
        instruction="Name the table that has these columns, in the language of the columns.",
        examples=[("Title, Composer, Key, Copies", TableName(table="Scores"))],
        text=", ".join(columns)[:MAX_QUOTED],
    )
    return tidy(answer.table)


class RuleParts(BaseModel):
    table: Name
    when: Literal["created", "becomes", "changes"]
    watched: Name
    becomes: Name
    then: Literal["set", "create", "other"]
    target: Name
    value: Phrase


def rule_parts(model: ModelSession, sentence: str) -> RuleParts:
    return model.ask(
        RuleParts,
        instruction="Split the rule into its parts, copying its words. "
        "target is the field to set, or the record to create.",
        examples=[
            (
                "A firing whose status reaches Done needs a new task, Unload",
                RuleParts(
                    table="firing",
                    when="becomes",
                    watched="status",
                    becomes="Done",
                    then="create",
                    target="task",
                    value="Unload",
                ),
            )
        ],
        text=sentence[:MAX_QUOTED],
        tier="strong",
    )


class Edit(BaseModel):
    change: Literal["add table", "add field", "remove", "rename", "link", "nothing"]
    name: Name
    other: Name


def edit(model: ModelSession, tables: Sequence[str], feedback: str) -> Edit:
    return model.ask(
        Edit,
        instruction="Say which change to the tables is asked for, copying the owner's words. "
        "other is the field's table, the new name, or the table to link to.",
        examples=[
            (
                "Tables: Pots, Kilns\nWhere do glazes go?",
                Edit(change="add table", name="glazes", other=""),
            ),
            (
                "Tables: Pots, Kilns\nI can't see how tall pots are: height",
                Edit(change="add field", name="height", other="Pots"),
            ),
            (
                "Tables: Pots, Kilns\nWe say ovens, never kilns",
                Edit(change="rename", name="kilns", other="ovens"),
            ),
            (
                "Tables: Pots, Kilns\nKilns are overkill",
                Edit(change="remove", name="Kilns", other=""),
            ),
            ("Tables: Pots, Kilns\nLooks lovely", Edit(change="nothing", name="", other="")),
        ],
        text=f"Tables: {', '.join(tables)}\n{feedback[:MAX_QUOTED]}",
        tier="strong",
    )


class Asked(BaseModel):
    tables: list[Name] = Field(min_length=1, max_length=MOST_TABLES_READ)


class Details(BaseModel):
    columns: list[Name] = Field(max_length=20)


def tables_asked_for(model: ModelSession, text: str, language: str) -> list[str]:
    return model.ask(
        Asked,
        instruction="Copy the names of the tables that the owner asks for, in their own words and "
        "language. Leave out columns, and anything that they do not want.",
        examples=[
            (
                "Busy pottery, two of us and a dog! I'd like the kilns, with their size and fuel "
                "(gas or electric). Then firings, dear me, each in a kiln, with the date and peak "
                "heat. No invoices.",
                Asked(tables=["kilns", "firings"]),
            ),
            (
                "for my choir. singers: name, voice. scores (title, composer). A loan is one score "
                "to one singer, with a due date. Thanks, Jo",
                Asked(tables=["singers", "scores", "loan"]),
            ),
        ],
        text=text[:MAX_BRIEF_QUOTED] + answer_in(language),
        tier="strong",
    ).tables


def columns_in(model: ModelSession, passage: str) -> list[str]:
    return model.ask(
        Details,
        instruction="Copy the names of the columns that the passage lists, in its own words and "
        "language. Leave out remarks and choices.",
        examples=[
            (
                "firings, dear me, each with the date, peak heat and the fuel, being gas or wood",
                Details(columns=["date", "peak heat", "fuel"]),
            ),
            (
                "singers I care about voice joining date and whether they read music you know",
                Details(columns=["voice", "joining date", "read music"]),
            ),
        ],
        text=passage[:MAX_QUOTED],
        tier="strong",
    ).columns
