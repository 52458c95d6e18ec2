"""Turns a goal into tables: from the nearest template, or from the model when none is near."""

import re
from dataclasses import dataclass, field

from builder.records.plan import PlanAutomation
from builder.workspaces.planning import asks
from builder.workspaces.planning.interface import Brief
from builder.workspaces.planning.language.glossary import english_in
from builder.workspaces.planning.language.names import (
    WORD,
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
from builder.workspaces.planning.outline import choosing, templates
from builder.workspaces.planning.outline.focus import (
    central_tables,
    own_trade,
    own_work,
    telling_sentence,
)
from builder.workspaces.planning.reading.brief import own_words
from builder.workspaces.planning.wishes import Wishes
from builder.workspaces.sharing.examples import Example
from studio.engines.errors import BadReply, Overflow
from studio.engines.session import ModelSession

FEWEST_TABLES, MOST_TABLES = 3, 6
ENGLISH = Words("en")
OWN = "own"  # Begins the ids of questions that come from no template.
ATTEMPTS = 3
COUNTED = re.compile(r"\b(?:each|every|which|whose) (\w{3,})\b", re.IGNORECASE)
A_VERB = re.compile(r"\b(?:(?:any|some|every|no ?)(?:one|body)|he|she|it|who) \w+s\b", re.I)
ENOUGH_WORDS = 12  # A shorter brief that names no trade and no things says too little.


@dataclass
class Goal:
    """A brief that says what it is for, with the templates nearest to it."""

    text: str  # In English, as the templates are, and about the author's own work alone.
    trade: str
    examples: list[Example]
    example: Example | None = None
    ideas: dict[str, str | None] = field(default_factory=dict)  # The model's tables, with roles.
    rules: list[PlanAutomation] = field(default_factory=list)
    guessed_trade: str = ""  # By the model, for an author who names none.
    attempts: int = 0  # At asking the model for tables.
    reduced: bool = False

    @property
    def without_trade(self) -> str:
        """So that "dog groomer" does not ask for a table of groomers."""
        return self.text.replace(self.trade, " ", 1) if self.trade else self.text


def find_goal(model: ModelSession, brief: Brief, wishes: Wishes, words: Words) -> Goal:
    text = own_words(brief)
    if not words.english:
        text = _in_english(model, text, words)
    examples = templates.ranked(text)
    own = own_work(text, [trade for example in examples for trade in example.guide.trades])
    if words.english:
        wishes.trade = own_trade(wishes.trade, own)
    examples = examples if own == text else templates.ranked(own)
    goal = Goal(own, wishes.trade if words.english else "", examples)
    asked_about = {answer.question.id.partition(".")[0] for answer in brief.answers}
    if followed := [example for example in goal.examples if example.slug in asked_about]:
        goal.example = followed[0]
    elif OWN not in asked_about:
        goal.example = _best_fit(model, goal)
    return goal


def _in_english(model: ModelSession, text: str, words: Words) -> str:
    """Enough of the brief in English to find its template and its tables."""
    known = english_in(text, words.language)
    trades = [word for word in known if word.islower()]
    things = [
        plural(word.lower()) for word in known if role_of(word, ENGLISH) and word not in trades
    ]
    return ". ".join([*(trades[:1] or [asks.in_english(model, text)]), *things])


def _best_fit(model: ModelSession, goal: Goal) -> Example | None:
    """Nearness in meaning can mislead: a funeral home is not home care. So, unless one template
    stands out, the model's own idea of the trade and its tables is weighed too."""
    spoken = [noun for noun in [*nouns_in(goal), *implied_in(goal)] if role_of(noun, ENGLISH)]
    found = choosing.fits(goal.examples, goal.text, goal.trade, spoken)
    if not choosing.is_settled(found) and (says_enough(goal) or choosing.chosen(found)):
        tables = [*spoken, *first_ideas(model, goal)]
        found = choosing.fits(goal.examples, goal.text, goal.trade, tables, goal.guessed_trade)
    return choosing.chosen(found)


def says_enough(goal: Goal) -> bool:
    return bool(goal.trade or nouns_in(goal)) or len(goal.text.split()) > ENOUGH_WORDS


def nouns_in(goal: Goal) -> list[str]:
    """The nouns that may be things to keep records of, in the singular: "kegs", "each tank"."""
    text = A_VERB.sub("", goal.without_trade)
    plurals = [word for word in WORD.findall(text) if len(word) > 3 and is_plural(word)]
    nouns = (tidy(singular(word.lower())) for word in [*plurals, *COUNTED.findall(text)])
    return list(dict.fromkeys(filter(_may_be_table, nouns)))


def implied_in(goal: Goal) -> list[str]:
    """Someone who forgets to bill needs invoices, though they never use the word."""
    tables = ENGLISH.section("implied")
    return [tidy(name) for name in tables if ENGLISH.find(goal.without_trade, f"implied.{name}")]


def _may_be_table(name: str) -> bool:
    stray = ENGLISH.classify(name, "stray") or ENGLISH.is_a(name, "filler", "holds", "trouble")
    return bool(name) and not stray and not sounds_like_field(name, ENGLISH)


def kinds_named(goal: Goal) -> list[str]:
    """ "Kayaks and paddleboards" are two kinds of item, and not two tables."""
    kinds = []
    for pair in re.findall(r"(?=\b(\w+s)(?:,|,? and|,? or) (?:\w+ )??(\w+s)\b)", goal.text):
        roles = {role_of(word, ENGLISH) for word in pair}
        if roles <= {"thing", None} and all(map(is_plural, pair)):
            kinds += [tidy(singular(word.lower())) for word in pair]
    return list(dict.fromkeys(filter(_may_be_table, kinds)))


def further_tables(goal: Goal, covered: list[str], *, has_things: bool) -> list[str]:
    """What the author speaks of, and the plan has no place for. Kinds of customer, of stock and
    of service are rows of the tables that it has."""
    within, kinds = " ".join(covered), kinds_named(goal)
    # "We clean houses" asks for no table of houses, unless they come up again.
    worries = goal.text.replace(telling_sentence(goal.text), "", 1)

    def deserves_table(noun: str) -> bool:
        role = role_of(noun, ENGLISH)
        if ENGLISH.classify_exactly(noun, "apart"):
            return bool(mentions(worries, [noun]))
        if role in (None, "thing"):
            said = worries if role else " ".join(COUNTED.findall(goal.text))
            wanted = (role or goal.ideas.get(noun)) == "thing" and mentions(said, [noun])
            return bool(wanted) and not has_things and noun not in kinds
        if role == "worker":
            ours = rf"\b(?:my|our|which|each|two|three|four|five|six|\d+) {re.escape(noun)}"
            return bool(re.search(ours, goal.text, re.IGNORECASE))
        return role in ("activity", "paperwork", "payment", "partner")

    return [
        noun
        for noun in dict.fromkeys([*implied_in(goal), *nouns_in(goal)])
        if not mentions(within, [noun]) and not ENGLISH.classify_exactly(noun, "casual")
        if deserves_table(noun)
    ]


def first_ideas(model: ModelSession, goal: Goal) -> dict[str, str | None]:
    """The model's tables after one try, however few. A template can make up for them."""
    if not goal.attempts:
        _think(model, goal)
    return goal.ideas


def invented_tables(model: ModelSession, goal: Goal) -> dict[str, str | None]:
    """The role of each table that the model thinks the goal needs, by its name."""
    while len(goal.ideas) < FEWEST_TABLES:
        if goal.attempts == ATTEMPTS:
            raise BadReply(
                "The model could not work out which tables this needs. Try naming a few."
            )
        _think(model, goal)
    return goal.ideas


def _think(model: ModelSession, goal: Goal) -> None:
    answer = _ask_for_tables(model, goal, goal.attempts)
    goal.attempts += 1
    if not answer:
        return
    goal.guessed_trade = goal.guessed_trade or " ".join(answer.trade.split())
    slots = {answer.people: "customer", answer.things: "thing", answer.events: "activity"}
    for name in [*slots, *answer.more]:
        first = re.split(r"[/,]| and | or ", spaced(name).lower())[0]
        one = tidy(singular(ENGLISH.without_trailing(first, "about_a_table")))
        if role_of(one, ENGLISH) == "customer":
            one = tidy(one.split()[-1])  # "Piano owner"
        if _may_be_table(one) and not match_name(one, goal.ideas):
            goal.ideas[one] = role_of(one, ENGLISH) or slots.get(name)


def _ask_for_tables(model: ModelSession, goal: Goal, attempt: int) -> asks.Business | None:
    try:
        return asks.tables_for_goal(model, goal.text, attempt, fewer=goal.reduced)
    except Overflow:
        if goal.reduced:
            raise
        goal.reduced = True
        return None


def _is_the_author(name: str, goal: Goal) -> bool:
    doing = re.sub(r"(?:er|or|ist)$", "", name.lower())
    worker = role_of(name, ENGLISH) in (None, "worker")
    return worker and doing != name.lower() and doing in goal.guessed_trade.lower()


def own_tables(model: ModelSession, goal: Goal) -> dict[str, str | None]:
    """For a goal with no template. What the author named comes before the model's afterthoughts."""
    tables = list(invented_tables(model, goal).items())
    if _is_the_author(tables[0][0], goal):
        tables[0] = ("Customer", "customer")  # A gardener does not serve gardeners.
    if kinds := kinds_named(goal):
        tables = [("Item" if name in kinds else name, role) for name, role in tables]
    for central in central_tables(goal.text)[:1]:
        events = [name for name, role in tables if role == "activity"]
        if not match_name(central, events):
            tables = [(central if [name] == events[:1] else name, role) for name, role in tables]
    named = further_tables(goal, [name for name, _ in tables], has_things=True)
    tables[FEWEST_TABLES:FEWEST_TABLES] = [(noun, role_of(noun, ENGLISH)) for noun in named]
    return dict(tables[: FEWEST_TABLES if goal.reduced else MOST_TABLES])
