"""Turns a goal into tables: from the nearest template, or from the model when none is near."""

from dataclasses import dataclass, field

from builder.records.plan import PlanAutomation
from builder.workspaces.planning import asks
from builder.workspaces.planning.interface import Brief
from builder.workspaces.planning.language.names import (
    WORD,
    as_written,
    is_plural,
    match_name,
    mentions,
    singular,
    tidy,
)
from builder.workspaces.planning.language.nouns import role_of, sounds_like_field
from builder.workspaces.planning.language.vocabulary import Words
from builder.workspaces.planning.outline import templates
from builder.workspaces.planning.reading.brief import own_words
from builder.workspaces.planning.wishes import Wishes
from builder.workspaces.sharing.examples import Example
from studio.engines.errors import BadReply, Overflow
from studio.engines.session import ModelSession

FEWEST_TABLES, MOST_TABLES = 3, 6
ENGLISH = Words("en")


@dataclass
class Goal:
    """A brief that says what it is for, with the templates nearest to it."""

    text: str  # In English, as the templates are.
    trade: str
    examples: list[Example]
    example: Example | None
    rules: list[PlanAutomation] = field(default_factory=list)
    reduced: bool = False

    @property
    def without_trade(self) -> str:
        """So that "dog groomer" does not ask for a table of groomers."""
        return self.text.replace(self.trade, " ", 1) if self.trade else self.text


def find_goal(model: ModelSession, brief: Brief, wishes: Wishes, words: Words) -> Goal:
    text = own_words(brief)
    if not words.english:
        text = asks.in_english(model, text)
    examples = templates.ranked(text)
    asked_about = {answer.question.id.partition(".")[0] for answer in brief.answers}
    chosen = [e for e in examples if e.slug in asked_about] or [e for e in examples if e.near]
    return Goal(text, wishes.trade if words.english else "", examples, next(iter(chosen), None))


def nouns_in(goal: Goal) -> list[str]:
    """The plural nouns that may be things to keep records of, in the singular."""
    plurals = [
        word for word in WORD.findall(goal.without_trade) if len(word) > 3 and is_plural(word)
    ]
    return list(dict.fromkeys(tidy(singular(w.lower())) for w in plurals if _may_be_table(w)))


def _may_be_table(name: str) -> bool:
    stray = ENGLISH.classify(name, "stray") or ENGLISH.is_a(name, "filler", "holds", "trouble")
    return bool(name) and not stray and not sounds_like_field(name, ENGLISH)


def further_tables(model: ModelSession, goal: Goal, covered: list[str]) -> list[str]:
    """What the author speaks of, and the plan has no place for."""
    within = " ".join(covered)
    left = [noun for noun in nouns_in(goal) if not mentions(within, [noun])]
    if all(role_of(noun, ENGLISH) for noun in left):
        return left
    named = " ".join(
        filter(None, (as_written(n, goal.text) for n in asks.things_mentioned(model, goal.text)))
    )
    return [noun for noun in left if role_of(noun, ENGLISH) or mentions(named, [noun])]


def invented_tables(model: ModelSession, goal: Goal) -> dict[str, str | None]:
    """Each table's role, by its name."""
    found: dict[str, str | None] = {}
    for attempt in range(3):
        try:
            answer = asks.tables_for_goal(
                model, goal.text, 300 if goal.reduced else asks.MAX_QUOTED, attempt
            )
        except Overflow:
            if goal.reduced:
                raise
            goal.reduced = True
            continue
        slots = [(answer.people, "customer"), (answer.things, "thing"), (answer.events, "activity")]
        for name, role in [*slots, *((name, None) for name in answer.more)]:
            name = tidy(singular(name))
            if _may_be_table(name) and not match_name(name, found):
                found[name] = role_of(name, ENGLISH) or role
        if len(found) >= FEWEST_TABLES:
            named = [
                n
                for n in nouns_in(goal)
                if role_of(n, ENGLISH) and not mentions(" ".join(found), [n])
            ]
            tables = list(found.items())
            tables[FEWEST_TABLES:FEWEST_TABLES] = [(noun, role_of(noun, ENGLISH)) for noun in named]
            return dict(tables[: FEWEST_TABLES if goal.reduced else MOST_TABLES])
    raise BadReply("The model could not work out which tables this needs. Try naming a few.")
