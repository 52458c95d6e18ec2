"""Questions about which tables a plan needs, and how they fit together."""

from collections.abc import Mapping, Sequence
from typing import Literal

from pydantic import BaseModel, Field

from builder.workspaces.planning.asks.shapes import (
    MAX_QUOTED,
    Name,
    Phrase,
    answer_in,
    by_label,
    example,
)
from studio.engines.session import ModelSession


class Business(BaseModel):
    trade: Name
    people: Name
    things: Name
    events: Name
    more: list[Name] = Field(max_length=3)


def tables_for_goal(model: ModelSession, text: str, attempt: int, *, fewer: bool) -> Business:
    return model.ask(
        Business,
        instruction="Name this owner's own trade today, and the database tables they need, each a "
        "general singular noun. people: who they serve. things: what they sell or look after. "
        "events: what they do again and again, on a date. more: any other table that they need.",
        examples=[
            (
                "I was a baker. Now I sharpen knives and shears for butchers, and forget to bill.",
                Business(
                    trade="blade sharpening service",
                    people="Customer",
                    things="Blade",
                    events="Job",
                    more=["Invoice"],
                ),
            ),
            (
                "Our choir loses its sheet music.",
                Business(
                    trade="choir",
                    people="Singer",
                    things="Score",
                    events="Loan",
                    more=["Rehearsal"],
                ),
            ),
        ],
        text=f"{text[:300]}\n(Three tables only.)" if fewer else text[:MAX_QUOTED],
        tier="strong",
        attempt=attempt,
    )


ROLES = {"person": "customer", "company": "organisation", "thing": "thing", "event": "activity"}


def roles(model: ModelSession, tables: Sequence[str]) -> dict[str, str]:
    answers = by_label(
        model,
        "Roles",
        dict.fromkeys(tables, Literal[tuple(ROLES)]),
        instruction="Say whether each word means a person, a company, a thing or an event.",
        examples=[
            (
                "Kilns, Potters, Firings, Glazes, Galleries",
                example(
                    kilns="thing",
                    potters="person",
                    firings="event",
                    glazes="thing",
                    galleries="company",
                ),
            )
        ],
        text=", ".join(tables),
    )
    return {table: ROLES[answer] for table, answer in answers.items()}


def parents(
    model: ModelSession, business: str, choices: Mapping[str, Sequence[str]]
) -> dict[str, str]:
    listed = "\n".join(f"{name}: {', '.join(options)}" for name, options in choices.items())
    return by_label(
        model,
        "Parents",
        {name: Literal[(*options, "none")] for name, options in choices.items()},
        instruction="For each table, choose the one that each of its records belongs to, or none.",
        examples=[("Business: pottery\nFirings: Glazes, Kilns", example(firings="Kilns"))],
        text=f"Business: {business}\n{listed}",
        tier="strong",
    )


def descriptions(
    model: ModelSession, business: str, tables: Sequence[str], language: str
) -> dict[str, str]:
    return by_label(
        model,
        "Descriptions",
        dict.fromkeys(tables, Phrase),
        instruction="Say in at most eight words what one record of each table is.",
        examples=[
            (
                "Business: pottery\nTables: Kilns, Firings",
                example(kilns="An oven in the studio", firings="One load of pots, fired together"),
            )
        ],
        text=f"Business: {business}\nTables: {', '.join(tables)}{answer_in(language)}",
        max_tokens=60 + 40 * len(tables),
    )
