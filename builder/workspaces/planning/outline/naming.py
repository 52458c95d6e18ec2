"""Chooses what to call each of a template's tables, for this author."""

import re

from builder.workspaces.planning.language.names import match_name, mentions, plural
from builder.workspaces.planning.language.nouns import role_of
from builder.workspaces.planning.outline import templates
from builder.workspaces.planning.outline.focus import central_tables, telling_sentence
from builder.workspaces.planning.outline.goal import (
    ENGLISH,
    Goal,
    first_ideas,
    implied_in,
    kinds_named,
    nouns_in,
)
from builder.workspaces.sharing.examples import Example
from studio.engines.session import ModelSession


def trade_words(model: ModelSession, goal: Goal, example: Example) -> dict[str, str]:
    """What the author's trade calls the tables. The model is asked if they name no trade."""
    trade = templates.trade_in(goal.text, goal.trade, example)
    if not trade and example.guide.trades:
        first_ideas(model, goal)
    trade = trade or templates.trade_in("", goal.guessed_trade, example)
    return example.guide.trade_words.get(trade or "", {})


def names_for(model: ModelSession, goal: Goal, example: Example) -> dict[str, str]:
    """What this author calls each of the template's tables."""
    usual = trade_words(model, goal, example)
    named = templates.trade_in(goal.text, goal.trade, example)
    ideas = {} if named else goal.ideas
    own = [table.name for table in example.plan.objects]
    names: dict[str, str] = {}
    for table in own:
        spellings = [s for s in templates.spellings(table, example) if s == table or s not in own]
        # The template's word for the work is safe. A word in passing may name just one kind of it.
        central = table in central_tables(goal.text)[:1]
        name = None if central else _spoken(table, spellings, goal, example)
        name = name or usual.get(table) or _implied(table, spellings, goal)
        name = name or _doer(table, spellings, goal)
        name = (
            name or _suggested(table, spellings, {} if central else ideas, goal, example) or table
        )
        if len(kinds := kinds_named(goal)) > 1 and (match_name(name, kinds) or is_vague(table)):
            name = table if match_name(name, kinds) or name not in spellings else name
        names[table] = table if match_name(name, names.values()) else name
    return names


def _implied(table: str, spellings: list[str], goal: Goal) -> str | None:
    """Whoever lends has loans, and whoever bills by the hour has time entries."""
    implied = [name for name in implied_in(goal) if name in spellings]
    keeps_name = table in implied or role_of(table, ENGLISH) == "payment"
    return implied[0] if implied and not keeps_name else None


def _doer(table: str, spellings: list[str], goal: Goal) -> str | None:
    """The staff of a business that cleans are cleaners."""
    if not is_staff(table):
        return None
    verbs = {name.lower().removesuffix("er"): name for name in spellings if name.endswith("er")}
    said = re.findall(r"\b(?:we|i) (\w+)|(\w+)ing\b", telling_sentence(goal.text).lower())
    return next((verbs[word] for pair in said for word in pair if word in verbs), None)


def _suggested(
    table: str, spellings: list[str], ideas: dict[str, str | None], goal: Goal, example: Example
) -> str | None:
    """The model's word for the work, if the template knows it, or for a vaguely named thing."""
    renamable = is_vague(table) or role_of(table, ENGLISH) == "activity"
    if not renamable or any(match_name(idea, [table]) for idea in ideas):
        return None
    known = [match_name(idea, spellings) for idea in ideas if not _is_casual(idea)]
    if is_vague(table):
        things = [idea for idea, role in ideas.items() if role == "thing"]
        things = [idea for idea in things if not templates.counterpart(idea, example)]
        written = [found.name for found in mentions(goal.without_trade, [*spellings, *things])]
        known += written if len({*written}) == 1 else []
    return next(filter(None, known), None)


def _one_of_several(name: str, goal: Goal) -> bool:
    """Whoever does "funerals and weddings" keeps both in one table, under neither name."""
    word, text = re.escape(plural(name).lower()), goal.text.lower()
    pairs = re.findall(rf"{word} (?:and|or) ((?:\w+ )??\w+s)\b|(\w+s) (?:and|or) {word}", text)
    alike = any(role_of(one or other, ENGLISH) in ("activity", None) for one, other in pairs)
    return alike and role_of(name, ENGLISH) == "activity"


def is_staff(table: str) -> bool:
    return role_of(table, ENGLISH) == "worker"


def _is_casual(name: str) -> bool:
    return bool(ENGLISH.classify_exactly(name, "casual"))


def is_vague(table: str) -> bool:
    return bool(ENGLISH.classify_exactly(table, "vague"))


def _spoken(table: str, spellings: list[str], goal: Goal, example: Example) -> str | None:
    """Only a plural counts, since "book", "visit" and "hire" are verbs as well."""
    nouns = nouns_in(goal)
    found = [m.name for m in mentions(goal.without_trade, spellings) if mentions(m.name, nouns)]
    found = [name for name in found if name == table or not _is_casual(name)]
    if found:
        return table if table in found or _one_of_several(found[0], goal) else found[0]
    unplaced = [
        n
        for n in nouns
        if not templates.counterpart(n, example) and not ENGLISH.classify(n, "loosely")
    ]
    alike = [noun for noun in unplaced if is_vague(table) and role_of(noun, ENGLISH) == "thing"]
    return alike[0] if len(alike) == 1 else None
