"""Weighs the evidence for each template, so that no one word settles which is followed."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

from builder.workspaces.planning.language.nouns import role_of
from builder.workspaces.planning.outline import templates
from builder.workspaces.planning.outline.focus import ENGLISH, central_tables, telling_sentence
from builder.workspaces.sharing.examples import Example

# All in log odds. tests/benchmarks/briefs.py measures a change to them.
WHOLE = 0.7  # Nearness to the goal,
TELLING = 0.3  # to the sentence that says what the business does,
GUESSED = 0.3  # and to the model's name for the trade.
OWN_TRADE = 1.0  # The author says outright that theirs is one of the template's trades.
CENTRAL = 2.0  # It is built around the table that the business turns on.
PER_TABLE = 0.3  # It holds one more of the tables spoken of.
MOST_COUNTED = 3
ENOUGH = 0.8
PLAUSIBLE, SOME_LEAD = -0.2, 0.4  # A weaker fit will do where no other template comes close.
HOPELESS = -1.6
CERTAIN, CLEAR_LEAD = 2.0, 1.5
CANDIDATES = 10
BROADER = {"Repair": "Job"}  # Whoever mends things where they stand has jobs, and no workshop.


@dataclass(frozen=True)
class Fit:
    example: Example
    odds: float


def fits(
    examples: Sequence[Example], text: str, trade: str, tables: Sequence[str], guessed: str = ""
) -> list[Fit]:
    """The nearest of the templates, best first. `guessed` is the model's name for the trade."""
    sentence = telling_sentence(text)
    telling = _odds_for(sentence)
    meant = _odds_for(guessed) if guessed else {}
    central = central_tables(text)[:1]
    stressed = 1 if central_tables(sentence) else 0.5
    telling_tables = [name for name in tables if role_of(name, ENGLISH) != "customer"]

    def odds(example: Example) -> float:
        held = {templates.counterpart_name(name, example) for name in telling_tables} - {None}
        return (
            WHOLE * _odds(example)
            + TELLING * telling.get(example.slug, 0)
            + GUESSED * meant.get(example.slug, 0)
            + OWN_TRADE * bool(trade and templates.trade_in(trade, trade, example))
            + CENTRAL * stressed * sum(_built_around(name, example) for name in central)
            + PER_TABLE * min(len(held), MOST_COUNTED)
        )

    found = [Fit(example, odds(example)) for example in examples[:CANDIDATES]]
    return sorted(found, key=lambda fit: -fit.odds)


def is_settled(found: Sequence[Fit]) -> bool:
    """Whether the model's opinion could make no difference worth waiting for."""
    return not found or found[0].odds < HOPELESS or _stands_out(found, CERTAIN, CLEAR_LEAD)


def chosen(found: Sequence[Fit]) -> Example | None:
    good = found and (found[0].odds >= ENOUGH or _stands_out(found, PLAUSIBLE, SOME_LEAD))
    return found[0].example if good else None


def _stands_out(found: Sequence[Fit], least: float, lead: float) -> bool:
    best, *others = found
    return best.odds >= least and all(best.odds - fit.odds >= lead for fit in others)


def _built_around(name: str, example: Example) -> float:
    """A table that merely goes by that name at times counts for half."""
    table = templates.counterpart_name(name, example)
    table = table or templates.counterpart_name(BROADER.get(name, name), example)
    if not table or table not in (example.guide.core or [table]):
        return 0
    return 1 if table == name else 0.5


def _odds_for(text: str) -> dict[str, float]:
    return {example.slug: _odds(example) for example in templates.ranked(text)}


def _odds(example: Example) -> float:
    score = min(max(example.score, 0.01), 0.99)
    return math.log(score / (1 - score))
