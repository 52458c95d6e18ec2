"""Fits the nearest template to the author's trade, words and answers."""

import re

from builder.records.plan import PlanObject
from builder.workspaces.planning.language.names import match_name, mentions, tidy
from builder.workspaces.planning.language.nouns import role_of
from builder.workspaces.planning.language.vocabulary import Words
from builder.workspaces.planning.outline import templates
from builder.workspaces.planning.outline.goal import (
    ENGLISH,
    MOST_TABLES,
    Goal,
    further_tables,
    implied_in,
    invented_tables,
    nouns_in,
)
from builder.workspaces.planning.reading import pieces
from builder.workspaces.planning.wishes import WishedField, WishedLink, WishedTable, Wishes
from builder.workspaces.sharing.examples import Example
from studio.conversations.questions import Answered
from studio.engines.session import ModelSession

MORE = "more-tables"  # Ends the id of a question whose options are the template's tables.
MOST_LISTED = 10  # Options or rows taken from one answer.


def names_for(model: ModelSession, goal: Goal, example: Example) -> dict[str, str]:
    """What this author calls each of the template's tables."""
    trade = templates.trade_in(goal.text, goal.trade, example)
    ideas = {} if trade or not example.guide.trades else invented_tables(model, goal)
    trade = trade or templates.trade_in("", goal.guessed_trade, example)
    usual = example.guide.trade_words.get(trade or "", {})
    own = [table.name for table in example.plan.objects]
    names: dict[str, str] = {}
    for table in own:
        spellings = [s for s in templates.spellings(table, example) if s == table or s not in own]
        name = _spoken(table, spellings, goal, example) or usual.get(table)
        name = name or _suggested(table, spellings, ideas, example) or table
        too_narrow = _is_vague(table) and len(_kinds_named(goal)) > 1
        names[table] = table if too_narrow or match_name(name, names.values()) else name
    return names


def _suggested(
    table: str, spellings: list[str], ideas: dict[str, str | None], example: Example
) -> str | None:
    """The model's word, if the template knows it, or if the template's own says nothing."""
    if any(match_name(idea, [table]) for idea in ideas):
        return None
    known = (match_name(idea, spellings) for idea in ideas)
    things = (idea for idea, role in ideas.items() if role == "thing" and _is_vague(table))
    return next(filter(None, known), None) or next(
        (t for t in things if not templates.counterpart(t, example)), None
    )


def _kinds_named(goal: Goal) -> list[str]:
    """ "Kayaks and paddleboards" are two kinds of item, and not two tables."""
    for pair in re.findall(r"(?=\b(\w+s) (?:and|or) (?:\w+ )??(\w+s)\b)", goal.text):
        roles = {role_of(word, ENGLISH) for word in pair}
        ideas = [idea for idea, role in goal.ideas.items() if role == "thing"]
        if roles <= {"thing", None} and ("thing" in roles or mentions(" ".join(pair), ideas)):
            return list(pair)
    return []


def _is_vague(table: str) -> bool:
    return bool(ENGLISH.classify_exactly(table, "vague"))


def _spoken(table: str, spellings: list[str], goal: Goal, example: Example) -> str | None:
    """Only a plural counts, since "book", "visit" and "hire" are verbs as well."""
    nouns = nouns_in(goal)
    found = [m.name for m in mentions(goal.without_trade, spellings) if mentions(m.name, nouns)]
    if found:
        return table if table in found else found[0]
    unplaced = [
        n
        for n in nouns
        if not templates.counterpart(n, example) and not ENGLISH.classify(n, "loosely")
    ]
    role = "thing" if _is_vague(table) else "customer" if table in ("Customer", "Client") else ""
    alike = [noun for noun in unplaced if role_of(noun, ENGLISH) == role]
    return alike[0] if len(alike) == 1 else None


def tables_spoken_of(goal: Goal, example: Example) -> list[str]:
    nouns = nouns_in(goal)
    subjects = [idea for idea, role in goal.ideas.items() if role == "thing"] + implied_in(goal)
    implied = [table.name for idea in subjects if (table := templates.counterpart(idea, example))]
    return implied + [
        table.name
        for table in example.plan.objects
        if any(
            mentions(found.name, nouns) or found.name == table.name
            for found in mentions(goal.without_trade, templates.spellings(table.name, example))
        )
    ]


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
    covered += _kinds_named(goal) if any(map(_is_vague, by_name)) else []
    further = further_tables(model, goal, covered)
    needed, suggested = _chosen_tables(goal, example, answers)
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
    goal: Goal, example: Example, answers: list[Answered]
) -> tuple[list[str], list[str]]:
    """The tables that the author needs, and those recommended where they did not say."""
    needed = [*(example.guide.core or (t.name for t in example.plan.objects))]
    suggested = []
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
                t for option in question.options if option.recommended for t in option.tables
            ]
    return needed + tables_spoken_of(goal, example), suggested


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
