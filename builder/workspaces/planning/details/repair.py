"""Makes a designed plan one that can be built, and says what that cost the author."""

from builder.records.plan import Plan
from builder.records.validation import Problem, plan_problems
from builder.workspaces.planning.interface import Proposal
from studio.errors import Invalid


def repair(proposal: Proposal) -> None:
    """Take out one faulty part at a time. Raises `Invalid` for a fault in the outline itself."""
    while problems := plan_problems(proposal.plan):
        cells = [problem for problem in problems if len(problem.path) == 5]
        if len(cells) < len(problems):
            _take_out(next(problem for problem in problems if problem not in cells), proposal)
        elif not sum(_clear_cell(problem, proposal.plan) for problem in cells):
            raise Invalid(problems[0].message)


def _clear_cell(problem: Problem, plan: Plan) -> bool:
    _, table, _, row, key = problem.path
    cells = plan.objects[int(table)].sample_rows[int(row)]
    found = key in cells
    cells.pop(str(key), None)
    return found


def _take_out(problem: Problem, proposal: Proposal) -> None:
    plan = proposal.plan
    match problem.path:
        case ("automations", int(n)):
            rule = plan.automations.pop(n)
            proposal.notice(f"The rule “{rule.name}” is left out. {problem.message}")
        case ("automations",):
            proposal.notice(
                f"The rule “{plan.automations.pop().name}” is left out. {problem.message}"
            )
        case ("objects", int(table), "fields", int(n)):
            field = plan.objects[table].fields.pop(n)
            proposal.notice(
                f"The field “{field.label or field.name}” is left out. {problem.message}"
            )
        case ("objects", int(table), "views", int(n)):
            del plan.objects[table].views[n]
        case ("objects", int(table), "sample_rows", *_) if plan.objects[table].sample_rows:
            plan.objects[table].sample_rows = []
        case ("relations", int(n)):
            link = plan.relations.pop(n)
            proposal.notice(f"The link “{link.label or link.name}” is left out. {problem.message}")
        case _:
            raise Invalid(problem.message)
