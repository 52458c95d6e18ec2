"""Proposes the outline: a name, tables and links."""

import uuid

from builder.records import limits
from builder.records.plan import Plan, PlanObject, PlanRelation
from builder.workspaces.planning import asks
from builder.workspaces.planning.interface import Brief, Memory, Progress, Proposal
from builder.workspaces.planning.language.names import identifier, match_name, tidy
from builder.workspaces.planning.language.nouns import PEOPLE, as_one, role_of, type_of
from builder.workspaces.planning.language.vocabulary import Words
from builder.workspaces.planning.outline import templates
from builder.workspaces.planning.outline.adapting import adapt
from builder.workspaces.planning.outline.goal import Goal, find_goal
from builder.workspaces.planning.outline.interview import take_own_answers
from builder.workspaces.planning.outline.linking import complete_links
from builder.workspaces.planning.outline.translating import translate_outline
from builder.workspaces.planning.reading.brief import own_words, read_brief
from builder.workspaces.planning.wishes import WishedLink, WishedTable, Wishes
from studio.engines.errors import Overflow
from studio.engines.session import ModelSession

MARKUP = set("{}[]<>")  # A small model may describe a record by writing one out.
FIELDS_IN_A_DESCRIPTION = 6
NEAREST = 3
MOST_ASKED = 12  # Tables in one question to the model.


def propose_outline(model: ModelSession, brief: Brief, progress: Progress) -> Proposal:
    progress.note("Reading what you wrote")
    wishes, words = read_brief(model, brief)
    text = own_words(brief)
    if wishes.listed:
        progress.note("Keeping to the tables that you listed")
        goal = Goal(text, wishes.trade, templates.ranked(text))
    else:
        goal = find_goal(model, brief, wishes, words)
        _choose_tables(model, goal, brief, wishes, words, progress)
    business = (wishes.trade if wishes.listed else goal.trade) or _in_short(goal, wishes)
    _keep_within_limits(wishes, goal)
    progress.note("Working out how the tables link up")
    spoken = words if wishes.listed else Words("en")
    settle_tables(model, wishes.tables, goal, business, spoken)
    complete_links(model, wishes, goal.examples, business)
    if not wishes.listed and not words.english:
        translate_outline(model, wishes, words)
    return _proposal(wishes, goal, wishes.trade or business, words)


def _choose_tables(
    model: ModelSession, goal: Goal, brief: Brief, wishes: Wishes, words: Words, progress: Progress
) -> None:
    if goal.example:
        progress.note(f"Starting from the “{goal.example.name}” template, and fitting it to you")
        adapt(model, goal, goal.example, brief.answers, wishes, words)
    else:
        progress.note("Working out which tables you need")
        take_own_answers(model, goal, brief.answers, wishes, words)


def _in_short(goal: Goal, wishes: Wishes) -> str:
    if wishes.listed:
        return wishes.name or ", ".join(wishes.names[:4]).lower()
    return _trade_meant(goal) or " ".join(goal.text.split()[:25])


def _trade_meant(goal: Goal) -> str:
    named = goal.example and templates.trade_in(goal.text, "", goal.example)
    return named or (goal.guessed_trade if _is_borne_out(goal) else "")


def _is_borne_out(goal: Goal) -> bool:
    """The model may take a recruiter of chefs for a caterer, or name a table as the trade."""
    if not goal.example or not goal.guessed_trade:
        return True
    nearest = [example.slug for example in templates.ranked(goal.guessed_trade)[:NEAREST]]
    is_table = templates.counterpart(goal.guessed_trade, goal.example)
    return goal.example.slug in nearest and not is_table


def _keep_within_limits(wishes: Wishes, goal: Goal) -> None:
    if left_out := wishes.names[limits.MAX_OBJECTS :]:
        del wishes.tables[limits.MAX_OBJECTS :]
        wishes.links = [
            link for link in wishes.links if not {link.source, link.target} & {*left_out}
        ]
        wishes.notices.append(
            f"A workspace holds {limits.MAX_OBJECTS} tables, so these are left out: "
            f"{', '.join(left_out)}."
        )
        goal.reduced = True


def settle_tables(
    model: ModelSession, tables: list[WishedTable], goal: Goal, business: str, words: Words
) -> None:
    """Give each table a role, a description and, where it has no fields, a template's to follow."""
    for table in tables:
        table.role = table.role or role_of(table.name, words) or _role_from_fields(table, words)
        if table.listed:
            table.description = _list_of_fields(table, words)
        elif not table.example and words.english:
            templates.borrow(table, goal.examples)
    if unknown := [table for table in tables if not table.role and not table.source][:MOST_ASKED]:
        roles = asks.roles(model, [table.name for table in unknown])
        for table in unknown:
            table.role = roles[table.name]
    if bare := [table for table in tables if not table.description][:MOST_ASKED]:
        _describe(model, bare, goal, business, words)


def _describe(
    model: ModelSession, tables: list[WishedTable], goal: Goal, business: str, words: Words
) -> None:
    try:
        written = asks.descriptions(
            model, business, [t.name for t in tables], words.setting("name")
        )
    except Overflow:
        if len(tables) == 1:
            raise
        goal.reduced = True
        _describe(model, tables[: len(tables) // 2], goal, business, words)
        return
    for table in tables:
        said = " ".join(written[table.name].split()).rstrip(".")
        table.description = "" if MARKUP & set(said) else said


def _role_from_fields(table: WishedTable, words: Words) -> str | None:
    kinds = [field.type or type_of(field.label, words) for field in table.fields]
    reachable = {"email", "phone"} & {*kinds[:4]}
    return "customer" if reachable and kinds[0] == "text" else None


def _list_of_fields(table: WishedTable, words: Words) -> str:
    labels = [field.label for field in table.fields]
    labels[1:] = [
        n.lower() if n[1:].islower() and words.language != "de" else n for n in labels[1:]
    ]
    if len(labels) > FIELDS_IN_A_DESCRIPTION:
        return ", ".join(labels[:FIELDS_IN_A_DESCRIPTION]) + "…"
    return words.join(labels)


def new_table(table: WishedTable, memory: Memory) -> PlanObject:
    key = uuid.uuid4().hex[:12]
    memory.tables[key] = table
    contact = table.example.is_contact if table.source and table.example else table.role in PEOPLE
    return PlanObject(key=key, name=table.name, description=table.description, is_contact=contact)


def add_link(link: WishedLink, plan: Plan, words: Words) -> None:
    label = link.label or (link.target if link.many else as_one(link.target, words))
    source = next(table for table in plan.objects if table.name == link.source)
    taken = [other.name for other in plan.relations if other.source_object == link.source]
    plan.relations.append(
        PlanRelation(
            key=uuid.uuid4().hex[:12],
            name=identifier(label, [*taken, *(field.name for field in source.fields)]),
            label=label,
            relation_type="hasMany" if link.many else "belongsTo",
            source_object=link.source,
            target_object=link.target,
        )
    )


def _proposal(wishes: Wishes, goal: Goal, business: str, words: Words) -> Proposal:
    memory = Memory(
        language=words.language,
        business=business,
        rules=wishes.rules,
        example_rules=goal.rules,
        ruled_out=[name for name in wishes.ruled_out if not match_name(name, wishes.names)],
    )
    plan = Plan(
        template_name=_name(wishes, goal, words),
        category=goal.example.plan.category if goal.example else "",
        objects=[new_table(table, memory) for table in wishes.tables],
    )
    for link in wishes.links[: limits.MAX_RELATIONS]:
        add_link(link, plan, words)
        if link.example:
            memory.example_links[plan.relations[-1].key or ""] = link.example
    return Proposal(plan=plan, reduced=goal.reduced, notices=wishes.notices, memory=memory)


def _name(wishes: Wishes, goal: Goal, words: Words) -> str:
    if name := wishes.name or tidy(wishes.trade):
        return name
    if words.english and (
        name := _trade_meant(goal) or (goal.example.name if goal.example else "")
    ):
        return tidy(name)
    first, *others = wishes.names[:2]
    return words.join(
        [first, *(name if words.language == "de" else name.lower() for name in others)]
    )[: limits.MAX_NAME]
