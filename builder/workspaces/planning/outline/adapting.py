"""Fits the nearest template to the author's trade, words and answers."""

import re

from builder.records.plan import PlanObject
from builder.workspaces.planning.language.names import match_name, mentions, tidy
from builder.workspaces.planning.language.nouns import role_of
from builder.workspaces.planning.language.vocabulary import Words
from builder.workspaces.planning.outline import templates
from builder.workspaces.planning.outline.focus import central_tables
from builder.workspaces.planning.outline.goal import (
    ENGLISH,
    MOST_TABLES,
    Goal,
    further_tables,
    implied_in,
    nouns_in,
)
from builder.workspaces.planning.outline.naming import is_staff, is_vague, names_for, trade_words
from builder.workspaces.planning.reading import pieces
from builder.workspaces.planning.wishes import WishedField, WishedLink, WishedTable, Wishes
from builder.workspaces.sharing.examples import Example
from studio.engines.session import ModelSession
from studio.questions import Answered

MORE = "more-tables"  # Ends the id of a question whose options are the template's tables.
MOST_LISTED = 10  # Options or rows taken from one answer.


def tables_spoken_of(goal: Goal, example: Example) -> list[str]:
    nouns = nouns_in(goal)
    subjects = [idea for idea, role in goal.ideas.items() if role == "thing"] + implied_in(goal)
    subjects += [*central_tables(goal.text)[:1], *filter(_is_placed_by_role, nouns)]
    implied = [table.name for idea in subjects if (table := _place_of(idea, example))]
    return implied + [
        table.name
        for table in example.plan.objects
        if any(
            mentions(found.name, nouns) or found.name == table.name
            for found in mentions(goal.without_trade, templates.spellings(table.name, example))
        )
    ]


def _is_placed_by_role(noun: str) -> bool:
    return role_of(noun, ENGLISH) in ("worker", "partner")


def _place_of(name: str, example: Example) -> PlanObject | None:
    """The table that holds these: cleaners are staff, and what is owed is on invoices."""
    if table := templates.counterpart(name, example):
        return table
    for table in example.plan.objects:
        roles = {role_of(name, ENGLISH), role_of(table.name, ENGLISH)}
        money = name == "Payment" and table.name in ("Invoice", "Bill")
        if money or roles in ({"worker"}, {"partner"}):
            return table
    return None


def adapt(
    model: ModelSession,
    goal: Goal,
    example: Example,
    answers: list[Answered],
    wishes: Wishes,
    words: Words,
) -> None:
    """Add the template's tables, links and rules to what the author wished for."""
    names = names_for(model, goal, example)
    by_name = {table.name: table for table in example.plan.objects}
    covered = [*names.values(), *(s for name in names for s in templates.spellings(name, example))]
    held = [text for t in by_name.values() for f in t.fields for text in (f.label, *f.options)]
    covered += [
        n for n in nouns_in(goal) if mentions(" ".join(held), [n]) and not _deserves_table(n, held)
    ]
    covered += [name for name in [*implied_in(goal), *nouns_in(goal)] if _place_of(name, example)]
    needed, suggested = _chosen_tables(model, goal, example, answers)
    has_things = any(is_vague(t) or role_of(t, ENGLISH) == "thing" for t in needed)
    further = further_tables(goal, covered, has_things=has_things)
    kept = [
        name
        for name in dict.fromkeys([*needed, *further, *suggested])
        if not any(match_name(out, templates.spellings(name, example)) for out in wishes.ruled_out)
    ][:MOST_TABLES]
    mentioned, wishes.tables = wishes.tables, []
    same_trade = words.english and bool(mentions(goal.text, example.guide.trades[:1]))
    for name in [
        *(name for name in by_name if name in kept),
        *(n for n in kept if n not in by_name),
    ]:
        table = wishes.add_table(names.get(name, name))
        if name in by_name:
            _follow(table, by_name[name], example, names, same_trade=same_trade)
    for table in (table for table in mentioned if table.fields):
        like = templates.counterpart(table.name, example)
        wishes.add_table(names[like.name] if like else table.name).fields += table.fields
    wishes.links += [
        WishedLink(
            source=names[link.source_object],
            target=names[link.target_object],
            label=reworded(link.label, names),
            many=link.relation_type == "hasMany",
            example=link.name,
        )
        for link in example.plan.relations
        if {link.source_object, link.target_object} <= set(kept)
    ]
    goal.rules = [
        rule.model_copy(update={"name": reworded(rule.name, names)})
        for rule in example.plan.automations
    ]
    _fill(example, answers, wishes, words)


def _deserves_table(noun: str, labels: list[str]) -> bool:
    return role_of(noun, ENGLISH) is not None and not match_name(noun, labels)


def _chosen_tables(
    model: ModelSession, goal: Goal, example: Example, answers: list[Answered]
) -> tuple[list[str], list[str]]:
    """The tables that the author needs, and those recommended where they did not say."""
    needed = [*(example.guide.core or (t.name for t in example.plan.objects))]
    suggested = []
    # A trade that has its own word for a table, as a yoga studio has for classes, keeps one.
    usual = trade_words(model, goal, example)
    usual = {table: word for table, word in usual.items() if not is_staff(table)}
    given = {answer.question.id: answer for answer in answers if not answer.unsure}
    if answer := given.get(f"{example.slug}.{MORE}"):
        return [*needed, *(o.value for o in answer.chosen), *tables_spoken_of(goal, example)], []
    for question in example.guide.questions:
        answer = given.get(f"{example.slug}.{question.id}")
        picked = {option.value for option in answer.chosen} if answer else set()
        needed += [
            t for option in question.options if option.value in picked for t in option.tables
        ]
        if not answer:
            suggested += [
                table
                for option in question.options
                if option.recommended or any(name in usual for name in option.tables[:1])
                for table in option.tables
            ]
    if ENGLISH.find(goal.text, "goal.alone"):
        suggested = [table for table in suggested if not is_staff(table)]
    return needed + _with_companions(tables_spoken_of(goal, example), example), suggested


def _with_companions(tables: list[str], example: Example) -> list[str]:
    """Tables that one option offers together need each other, as bookings need sessions."""
    groups = [o.tables for question in example.guide.questions for o in question.options]
    return [
        name
        for table in tables
        for name in min((group for group in groups if table in group), key=len, default=[table])
    ]


def _follow(
    table: WishedTable,
    model: PlanObject,
    example: Example,
    names: dict[str, str],
    *,
    same_trade: bool,
) -> None:
    table.example, table.source = model.model_copy(deep=True), example.slug
    table.description = reworded(model.description, names)
    table.role = role_of(model.name, ENGLISH)
    table.specific = [] if same_trade else templates.specific_fields(model, example)
    for field in table.example.fields:
        field.label = reworded(field.label, names)
        if field.type == "select" and table.name in field.options:  # No cats among the dogs.
            for row in table.example.sample_rows:
                row[field.name] = table.name


def reworded(text: str, names: dict[str, str]) -> str:
    """The template's wording, with the author's names for its tables."""
    changed = {old.lower(): new for old, new in names.items() if old != new}
    if not changed:
        return text

    def replace(found: re.Match[str]) -> str:
        new = changed[found[2].lower()]
        new = new if found[2][0].isupper() else new.lower()
        article = f"{found[1][0]}{'n' if new[0].lower() in 'aeio' else ''} " if found[1] else ""
        return article + new

    return re.sub(rf"\b(an? )?({'|'.join(map(re.escape, changed))})\b", replace, text, flags=re.I)


def _fill(example: Example, answers: list[Answered], wishes: Wishes, words: Words) -> None:
    """Make the author's answers a field's options, or the titles of a table's rows."""
    places = {f"{example.slug}.{q.id}": q.fills for q in example.guide.questions if q.fills}
    tables = {table.example.name: table for table in wishes.tables if table.example}
    for answer in answers:
        owner, _, name = places.get(answer.question.id, "").partition(".")
        listed = listed_in(answer, words)
        if not listed or not (table := tables.get(owner)) or not table.example:
            continue
        if not name:
            table.titles = listed
        for field in table.example.fields:
            if field.name == name:
                table.add(WishedField(label=field.label, options=listed))


def listed_in(answer: Answered, words: Words) -> list[str]:
    typed = pieces.items(re.sub(r"\n|\s/\s|\s→\s", ",", pieces.normalise(answer.text)), words)
    typed = [words.trimmed(item, "pronoun", "leading", "trailing", "then") for item in typed]
    listed = [
        *(option.label for option in answer.chosen),
        *(tidy(t) for t in typed if len(t.split()) <= 6),
    ]
    return list({name.casefold(): name for name in listed if name}.values())[:MOST_LISTED]
