"""Designs an outline's detail: fields, then sample rows, then rules."""

from builder.records.plan import PlanField, PlanObject
from builder.records.validation import plan_problems
from builder.workspaces.planning.details.fields import FieldDesigner
from builder.workspaces.planning.details.joining import Joiner
from builder.workspaces.planning.details.repair import repair
from builder.workspaces.planning.details.rules import add_rule, example_rules
from builder.workspaces.planning.details.samples import Row, Sampler
from builder.workspaces.planning.interface import Brief, Progress, Proposal
from builder.workspaces.planning.language.nouns import role_of
from builder.workspaces.planning.language.vocabulary import Words
from builder.workspaces.planning.outline import templates
from studio.engines.errors import BadReply, TransientError
from studio.engines.session import ModelSession
from studio.errors import Invalid
from studio.text import quoted

ATTEMPTS = 2


def design_details(
    model: ModelSession, brief: Brief, proposal: Proposal, progress: Progress
) -> Proposal:
    proposal = proposal.model_copy(deep=True)
    bare = [table for table in proposal.plan.objects if not table.fields]
    proposal.notices = [n for n in proposal.notices if n not in proposal.memory.promises]
    _remember_new_tables(proposal, brief)
    _design_fields(model, proposal, bare, progress)
    # Once the author has seen the detail, a table without rows is one that they emptied.
    fresh = [t for t in (bare if proposal.detailed else proposal.plan.objects) if not t.sample_rows]
    _design_samples(model, proposal, fresh, progress)
    if not proposal.detailed:
        _design_rules(model, proposal, progress)
    proposal.detailed = True
    repair(proposal)
    return proposal


def redesign_table(
    model: ModelSession, brief: Brief, proposal: Proposal, name: str, progress: Progress
) -> Proposal:
    """Design a table that has basic fields again. If that fails too, nothing changes."""
    if name not in proposal.basic or name not in [table.name for table in proposal.plan.objects]:
        raise Invalid(f"{quoted(name)} is not a table with basic fields.")
    again = proposal.model_copy(deep=True)
    again.basic.remove(name)
    table = next(table for table in again.plan.objects if table.name == name)
    _design_fields(model, again, [table], progress)
    if name in again.basic:
        return proposal
    _design_samples(model, again, [table], progress)
    repair(again)
    return again


def design_new_tables(model: ModelSession, proposal: Proposal, progress: Progress) -> None:
    """For a built workspace, whose new tables get fields and no sample rows."""
    if bare := [table for table in proposal.plan.objects if not table.fields]:
        _design_fields(model, proposal, bare, progress)


def _remember_new_tables(proposal: Proposal, brief: Brief) -> None:
    """Tables that the author added by hand are designed like any other."""
    memory, words = proposal.memory, Words(proposal.memory.language)
    memory.business = memory.business or " ".join(brief.text.split()[:25])
    for table in proposal.plan.objects:
        by_hand = memory.key_of(table, proposal.plan) is None
        wish = memory.remember(table, proposal.plan)
        wish.role = wish.role or role_of(table.name, words)
        if by_hand and not table.fields and words.english:
            templates.borrow(wish, templates.ranked(f"{memory.business} {table.name}"))


def _design_fields(
    model: ModelSession, proposal: Proposal, tables: list[PlanObject], progress: Progress
) -> None:
    def design(table: PlanObject) -> tuple[FieldDesigner, list[PlanField] | Exception]:
        step = f"fields:{table.name}"
        progress.start(step, "plan_fields", f"Designing the fields of {table.name}")
        designer, result = _try_twice(model, proposal, table)
        progress.finish(step, ok=isinstance(result, list))
        return designer, result

    designs = model.each(design, tables)
    results = [result for _, result in designs]
    unreachable = [result for result in results if isinstance(result, TransientError)]
    if unreachable and not any(isinstance(result, list) for result in results):
        raise unreachable[0]
    for designer, result in designs:
        if isinstance(result, list):
            designer.table.fields = result
            proposal.notices += designer.notices
            proposal.memory.translations |= designer.translations
        else:
            designer.table.fields = designer.basic()
            proposal.basic.append(designer.table.name)


def _try_twice(
    model: ModelSession, proposal: Proposal, table: PlanObject
) -> tuple[FieldDesigner, list[PlanField] | Exception]:
    for attempt in range(ATTEMPTS):
        designer = FieldDesigner(model, proposal, table, attempt)
        try:
            return designer, designer.design()
        except TransientError as error:  # The session has already retried it.
            return designer, error
        except BadReply as error:
            failure = error
    return designer, failure


def _design_samples(
    model: ModelSession, proposal: Proposal, tables: list[PlanObject], progress: Progress
) -> None:
    def design(table: PlanObject) -> list[Row]:
        step = f"examples:{table.name}"
        progress.start(step, "plan_examples", f"Writing sample rows for {table.name}")
        try:
            rows, ok = (
                Sampler(model, proposal, table).rows(with_model=table.name not in proposal.basic),
                True,
            )
        except (BadReply, TransientError):
            rows, ok = Sampler(model, proposal, table).rows(with_model=False), False
        progress.finish(step, ok=ok)
        return rows

    for table, rows in zip(tables, model.each(design, tables), strict=True):
        table.sample_rows = rows
    Joiner(proposal, tables).join()


def _design_rules(model: ModelSession, proposal: Proposal, progress: Progress) -> None:
    memory, plan = proposal.memory, proposal.plan
    if not memory.rules and not memory.example_rules:
        return
    progress.start("rules", "plan_rules", "Setting up the rules")
    for sentence in memory.rules:
        add_rule(model, proposal, sentence)
    # A template's rule that no longer fits was never asked for, so it goes without a notice.
    for rule in example_rules(proposal):
        plan.automations.append(rule)
        place = ("automations", len(plan.automations) - 1)
        if any(problem.path in (place, place[:1]) for problem in plan_problems(plan)):
            plan.automations.pop()
    progress.finish("rules")
