"""The workspace planner's proposal, with a table for what visitors send."""

from collections.abc import Sequence

from builder.records import limits
from builder.records.changes.renaming import renamed
from builder.records.defaults import PROGRESS_WORDS
from builder.records.names import fold
from builder.records.plan import Plan, PlanField, PlanObject, PlanView
from builder.workspaces import planning
from builder.workspaces.card.keys import with_keys
from builder.workspaces.planning import Brief, Progress, Proposal
from builder.workspaces.planning.language.names import identifier, match_name, tidy
from builder.workspaces.planning.language.nouns import type_of
from builder.workspaces.planning.language.vocabulary import Words
from builder.workspaces.planning.outline.proposing import add_link, new_table
from builder.workspaces.planning.outline.translating import translated
from builder.workspaces.planning.wishes import WishedLink, WishedTable
from sketch.business.planning.intake import (
    BY_CHAT,
    BY_FORM,
    ENQUIRY,
    MOST_ASKED,
    PURPOSES,
    Asked,
    Intake,
    Purpose,
    details_of,
    purpose_of,
)
from sketch.business.reading.wishes import OURS, Wishes
from sketch.rendering.controls import INPUTS
from sketch.understanding.words import pattern
from studio.engines.session import ModelSession
from studio.errors import Invalid

CHAT_BUTTON = "Chat with us"
JUST_CUSTOMERS = "Exactly these tables:\n- Customers: name, email, phone, notes"
CHANNEL = "Received by"
ARRIVALS = pattern(r"""(?:\w+ )?(?:[ei]nquir(?:y|ies)|leads?|prospects?)
    |(?:booking|appointment|reservation|order|quote|contact|callback) requests?
    |consultas?|solicitud(?:es)?|demandes?|anfragen?|richiest[ae]|aanvra(?:ag|gen)""")
A_SYSTEM_FOR = pattern(r"""(?m)(?:^|(?<=\. ))[\w\x27’ ]*\b(?:crm|database|system|workspace|pipeline
    |tracker) (?:for|of) (?=[^.]*s\.)""")
A_NAME = pattern(r"(?:(?:full|contact|customer|client|their|your|first) )?name|contact|who")
A_MESSAGE = pattern(r"\b(?:message|[ei]nquiry|question|request|details?|description|notes?)\b")
TYPES = {"party size": "number", "guests": "number", "time": "text", "address": "text"}


def workspace_brief(wishes: Wishes) -> Brief:
    """Without what was said of the page and the assistant, which it would take for tables."""
    wished = A_SYSTEM_FOR.sub("I want to track ", wishes.said("tables", "aside"))
    text = "\n".join(filter(None, [wishes.introduction, wished]))
    answers = [one for one in wishes.brief.answers if not one.question.id.startswith(OURS)]
    return Brief(
        text=text if wishes.trade or wishes.english("tables") else JUST_CUSTOMERS,
        answers=answers,
        references=wishes.brief.references,
    )


def plan_tables(model: ModelSession, wishes: Wishes, progress: Progress) -> tuple[Proposal, Intake]:
    """In full detail, so that the build needs no model and makes just what was approved."""
    brief, key = workspace_brief(wishes), purpose_of(wishes) or ENQUIRY
    proposal = planning.propose_outline(model, brief, progress)
    words, purpose = Words(proposal.memory.language), PURPOSES[key]
    ours = [purpose.table, purpose.heading, purpose.done, *purpose.details]
    ours += [purpose.form.button, purpose.form.thanks, PURPOSES[ENQUIRY].form.thanks]
    ours += ["Name", "Email", "Message", "Status", "New", "Contacted", "Closed"]
    ours += [CHANNEL, BY_FORM, BY_CHAT, CHAT_BUTTON]
    wording = {} if words.english else translated(model, ours, words)
    intake = Intake(purpose=key, table="", name="", asked=[], channel="", wording=wording)

    own = _fitting(proposal.plan, intake)
    if own and not proposal.memory.wish_for(own, proposal.plan).fields:
        _furnish(own, intake, details_of(wishes))
    proposal = planning.design_details(model, brief, proposal, progress)
    provide_inbox(proposal, intake, details_of(wishes))
    proposal.plan.template_name = wishes.name or proposal.plan.template_name
    return proposal, intake


def provide_inbox(proposal: Proposal, intake: Intake, details: Sequence[str] = ()) -> None:
    """See that the plan has a table for visitors, with all that it needs."""
    proposal.plan = with_keys(proposal.plan)
    table = intake.table_in(proposal.plan) or _fitting(proposal.plan, intake)
    _furnish(table or _add_table(proposal, intake), intake, details)


def ask_for(table: PlanObject, intake: Intake, label: str, *, required: bool = False) -> PlanField:
    """Have visitors fill in the field with this label, which is added if there is none."""
    kind = TYPES.get(label.lower()) or type_of(label, Words("en")) or "text"
    kind = kind if kind in INPUTS and "select" not in kind else "text"
    label = "Phone" if kind == "phone" else intake.worded(tidy(label))
    field = _named(table, label) or (kind in ("email", "phone") and _of_type(table, kind))
    if len(intake.asked) >= MOST_ASKED:
        raise Invalid(f"Visitors can be asked for up to {MOST_ASKED} things.")
    field = field or _add(table, label, kind)
    _ask(intake, field, required=required)
    intake.asked.sort(key=lambda one: one.role == "message")
    return field


def repurpose(proposal: Proposal, intake: Intake, key: str) -> None:
    """Have visitors ask for something else. What the author has named keeps its name."""
    old, new = PURPOSES[intake.purpose], PURPOSES[key]
    table, intake.purpose = intake.table_in(proposal.plan), key
    assert table
    for field in table.fields:
        if field.options == _steps(old) and not table.sample_rows:
            field.options = _steps(new)
    dropped = [found.key for label in old.details if (found := _named(table, label))]
    intake.asked = [one for one in intake.asked if one.key not in dropped]
    for label in new.details:
        ask_for(table, intake, label, required=True)
    is_free = not any(match_name(each.name, [new.table]) for each in proposal.plan.objects)
    if table.name == old.table and table.key and is_free:
        proposal.plan, intake.name = renamed(proposal.plan, {table.key: new.table}), new.table


def _steps(purpose: Purpose) -> list[str]:
    return ["New", "Contacted", purpose.done, "Closed"]


def _fitting(plan: Plan, intake: Intake) -> PlanObject | None:
    name = intake.worded(PURPOSES[intake.purpose].table)
    named = [table for table in plan.objects if match_name(table.name, [name])]
    return next(iter(named or [t for t in plan.objects if ARRIVALS.fullmatch(t.name)]), None)


def _add_table(proposal: Proposal, intake: Intake) -> PlanObject:
    """A request is not yet a booking or an order, so it is kept apart from those."""
    plan, words = proposal.plan, Words(proposal.memory.language)
    if len(plan.objects) >= limits.MAX_OBJECTS:
        raise Invalid(
            f"A workspace holds {limits.MAX_OBJECTS} tables, and one is needed for what visitors "
            "send. List fewer, or call one of them Enquiries."
        )
    wished = WishedTable(
        name=tidy(intake.worded(PURPOSES[intake.purpose].table)),
        description="What a visitor sent by the form or the chat" if words.english else "",
    )
    customers = [table.name for table in plan.objects if table.is_contact][:1]
    plan.objects.insert(0, table := new_table(wished, proposal.memory))
    for name in customers if len(plan.relations) < limits.MAX_RELATIONS else []:
        add_link(WishedLink(source=table.name, target=name), plan, words)
    return table


def _furnish(table: PlanObject, intake: Intake, details: Sequence[str]) -> None:
    """Give it a name, an email, a message and a board, keeping whatever it has for those."""
    said, purpose = intake.worded, PURPOSES[intake.purpose]
    intake.table, intake.name, intake.asked = table.key or "", table.name, []
    texts = [field for field in table.fields if field.type == "text"]
    name = next((field for field in texts if A_NAME.fullmatch(field.label)), None)
    name = name or _named(table, said("Name")) or _add(table, said("Name"), "text")
    _ask(intake, name, required=True, role="name")
    if texts and texts[0] is not name:  # It is the title, without which a card would be blank.
        _ask(intake, texts[0], required=False)

    kinds = {label: type_of(label, Words("en")) for label in details}
    by_phone = "phone" in kinds.values() and "email" not in kinds.values()
    email = _of_type(table, "email") or _add(table, said("Email"), "email")
    _ask(intake, email, required=not by_phone, role="email")
    others = [
        label
        for label, kind in kinds.items()
        if kind != "email" and not A_NAME.fullmatch(label) and not A_MESSAGE.search(label)
    ]
    dated = any(kind in ("date", "datetime") for kind in kinds.values())
    for label in [*others, *(() if dated else purpose.details)][: MOST_ASKED - 4]:
        ask_for(table, intake, label, required=True)

    passages = [field for field in table.fields if field.type == "long_text"]
    message = next((field for field in passages if A_MESSAGE.search(field.label)), None)
    message = message or _named(table, said("Message")) or _add(table, said("Message"), "long_text")
    _ask(intake, message, required=False, role="message")
    _give_a_board(table, intake)
    ways = [said(BY_FORM), said(BY_CHAT)]
    channel = _named(table, said(CHANNEL)) or _add(table, said(CHANNEL), "select", ways)
    intake.channel = _remembered(intake, channel)


def _give_a_board(table: PlanObject, intake: Intake) -> None:
    selects = [field for field in table.fields if field.type == "select" and field.options]
    status = next((f for f in selects if set(fold(f.label).split()) & set(PROGRESS_WORDS)), None)
    steps = map(intake.worded, _steps(PURPOSES[intake.purpose]))
    status = status or _add(table, intake.worded("Status"), "select", list(dict.fromkeys(steps)))
    if not any(view.type == "kanban" for view in table.views):
        table.views.insert(0, PlanView(type="kanban", group_by=status.name))


def _ask(intake: Intake, field: PlanField, *, required: bool, role: str = "") -> None:
    key = _remembered(intake, field)
    if key not in [one.key for one in intake.asked]:
        intake.asked.append(Asked(key=key, required=required, role=role))


def _remembered(intake: Intake, field: PlanField) -> str:
    field.key = field.key or f"asked-{field.name}"[:40]
    intake.names[field.key] = field.name
    return field.key


def _named(table: PlanObject, label: str) -> PlanField | None:
    askable = [field for field in table.fields if field.type in INPUTS]
    return next((field for field in askable if match_name(label, [field.label, field.name])), None)


def _of_type(table: PlanObject, kind: str) -> PlanField | None:
    return next((field for field in table.fields if field.type == kind), None)


def _add(table: PlanObject, label: str, kind: str, options: Sequence[str] = ()) -> PlanField:
    name = identifier(label, [field.name for field in table.fields])
    table.fields.append(field := PlanField(name=name, label=label, type=kind, options=[*options]))
    return field
