"""Turns a goal into tables: from the nearest template, or from the model when none is near."""

import re
from dataclasses import dataclass, field

from builder.records.plan import PlanAutomation
from builder.workspaces.planning import asks
from builder.workspaces.planning.interface import Brief
from builder.workspaces.planning.language.glossary import english_in
from builder.workspaces.planning.language.names import (
    WORD,
    as_written,
    is_plural,
    match_name,
    mentions,
    plural,
    singular,
    spaced,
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
OWN = "own"  # Begins the ids of questions that come from no template.
CANDIDATES = 4
ATTEMPTS = 3
CERTAIN, CLEAR_LEAD = 0.9, 0.3
PER_TABLE = 0.15  # What holding one more of the tables spoken of adds to a template's score.


@dataclass
class Goal:
    """A brief that says what it is for, with the templates nearest to it."""

    text: str  # In English, as the templates are.
    trade: str
    examples: list[Example]
    example: Example | None = None
    ideas: dict[str, str | None] = field(default_factory=dict)  # The model's tables, with roles.
    rules: list[PlanAutomation] = field(default_factory=list)
    guessed_trade: str = ""  # By the model, for an author who names none.
    reduced: bool = False

    @property
    def without_trade(self) -> str:
        """So that "dog groomer" does not ask for a table of groomers."""
        return self.text.replace(self.trade, " ", 1) if self.trade else self.text


def find_goal(model: ModelSession, brief: Brief, wishes: Wishes, words: Words) -> Goal:
    text = own_words(brief)
    if not words.english:
        text = _in_english(model, text, words)
    goal = Goal(text, wishes.trade if words.english else "", templates.ranked(text))
    asked_about = {answer.question.id.partition(".")[0] for answer in brief.answers}
    near = [example for example in goal.examples[:CANDIDATES] if example.near]
    if followed := [example for example in goal.examples if example.slug in asked_about]:
        goal.example = followed[0]
    elif near and OWN not in asked_about:
        goal.example = _best_fit(model, goal, near)
    return goal


def _in_english(model: ModelSession, text: str, words: Words) -> str:
    """Enough of the brief in English to find its template and its tables."""
    known = english_in(text, words.language)
    trades = [word for word in known if word.islower()]
    things = [
        plural(word.lower()) for word in known if role_of(word, ENGLISH) and word not in trades
    ]
    return ". ".join([*(trades[:1] or [asks.in_english(model, text)]), *things])


def _best_fit(model: ModelSession, goal: Goal, near: list[Example]) -> Example | None:
    """Nearness in meaning can mislead: a funeral home is not home care. So, unless the nearest
    template names the trade, the one that holds most of the tables spoken of is taken."""
    lead = near[0].score - max((other.score for other in goal.examples[1:]), default=0)
    if (
        near[0].score >= CERTAIN
        or lead >= CLEAR_LEAD
        or templates.trade_in(goal.text, goal.trade, near[0])
    ):
        return near[0]
    ideas = invented_tables(model, goal)
    spoken = [noun for noun in nouns_in(goal) if role_of(noun, ENGLISH)]

    def fit(example: Example) -> float:
        held = [name for name in [*spoken, *ideas] if templates.counterpart(name, example)]
        telling = [name for name in held if role_of(name, ENGLISH) != "customer"]
        named = templates.trade_in(goal.text, goal.trade or goal.guessed_trade, example)
        return example.score + PER_TABLE * (len(telling) + 2 * bool(named))

    best = max(near, key=fit)
    return best if fit(best) >= CERTAIN else None


def nouns_in(goal: Goal) -> list[str]:
    """The nouns that may be things to keep records of, in the singular: "kegs", "each tank"."""
    text = goal.without_trade
    plurals = [word for word in WORD.findall(text) if len(word) > 3 and is_plural(word)]
    counted = re.findall(r"\b(?:each|every|which) (\w{3,})\b", text, flags=re.IGNORECASE)
    nouns = (tidy(singular(word.lower())) for word in [*plurals, *counted])
    return list(dict.fromkeys(filter(_may_be_table, nouns)))


def implied_in(goal: Goal) -> list[str]:
    """Someone who forgets to bill needs invoices, though they never use the word."""
    tables = ENGLISH.section("implied")
    return [tidy(name) for name in tables if ENGLISH.find(goal.without_trade, f"implied.{name}")]


def _may_be_table(name: str) -> bool:
    stray = ENGLISH.classify(name, "stray") or ENGLISH.is_a(name, "filler", "holds", "trouble")
    return bool(name) and not stray and not sounds_like_field(name, ENGLISH)


def further_tables(model: ModelSession, goal: Goal, covered: list[str]) -> list[str]:
    """What the author speaks of, and the plan has no place for."""
    within = " ".join(covered)
    spoken = dict.fromkeys([*nouns_in(goal), *implied_in(goal)])
    left = [noun for noun in spoken if not mentions(within, [noun])]
    left = [noun for noun in left if not ENGLISH.classify(noun, "loosely")]
    if all(role_of(noun, ENGLISH) or noun in goal.ideas for noun in left):
        return left
    named = " ".join(
        filter(None, (as_written(n, goal.text) for n in asks.things_mentioned(model, goal.text)))
    )
    return [
        noun
        for noun in left
        if role_of(noun, ENGLISH) or mentions(named, [noun]) or noun in goal.ideas
    ]


def invented_tables(model: ModelSession, goal: Goal) -> dict[str, str | None]:
    """The role of each table that the model thinks the goal needs, by its name."""
    found: dict[str, str | None] = {}
    for attempt in range(ATTEMPTS):
        if goal.ideas:
            break
        if answer := _ask_for_tables(model, goal, attempt):
            slots = {answer.people: "customer", answer.things: "thing", answer.events: "activity"}
            for name in [*slots, *answer.more]:
                first = re.split(r"/| and | or ", spaced(name).lower())[0]
                one = tidy(singular(ENGLISH.without_trailing(first, "about_a_table")))
                if _may_be_table(one) and not match_name(one, found):
                    found[one] = role_of(one, ENGLISH) or slots.get(name)
            goal.guessed_trade = goal.guessed_trade or " ".join(answer.trade.split())
        if len(found) >= FEWEST_TABLES:
            goal.ideas = _with_those_named(model, goal, found)
    if not goal.ideas:
        raise BadReply("The model could not work out which tables this needs. Try naming a few.")
    return goal.ideas


def _ask_for_tables(model: ModelSession, goal: Goal, attempt: int) -> asks.Business | None:
    try:
        return asks.tables_for_goal(model, goal.text, attempt, fewer=goal.reduced)
    except Overflow:
        if goal.reduced:
            raise
        goal.reduced = True
        return None


def _with_those_named(
    model: ModelSession, goal: Goal, found: dict[str, str | None]
) -> dict[str, str | None]:
    """What the author named comes before the model's afterthoughts."""
    tables = list(found.items())
    named = further_tables(model, goal, list(found))
    tables[FEWEST_TABLES:FEWEST_TABLES] = [(noun, role_of(noun, ENGLISH)) for noun in named]
    return dict(tables[: FEWEST_TABLES if goal.reduced else MOST_TABLES])
