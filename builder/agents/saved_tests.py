"""An agent's saved tests. Each has a revision of its own."""

from django.db import transaction

from builder.agents.access import access_test, lock_agent
from builder.agents.models import Agent, SavedTest
from builder.agents.parsing import refusal, stored
from builder.agents.shapes.cases import Case
from builder.agents.validation import case_problems
from studio.accounts.models import Member
from studio.errors import Conflict, Invalid
from studio.text import quoted

MAX_TESTS = 300


@transaction.atomic
def add_test(agent: Agent, case: Case, *, actor: Member) -> SavedTest:
    """A key that is taken gains a number."""
    agent = lock_agent(actor, agent.pk)
    taken = set(agent.tests.values_list("key", flat=True))
    if len(taken) >= MAX_TESTS:
        raise Invalid(f"An agent has up to {MAX_TESTS} tests. Delete one first.")
    keys = [case.key, *(f"{case.key[:60]}_{number}" for number in range(2, MAX_TESTS + 2))]
    case = case.model_copy(update={"key": next(key for key in keys if key not in taken)})
    _check(agent, case)
    return agent.tests.create(key=case.key, content=stored(case))


@transaction.atomic
def change_test(test: SavedTest, case: Case, *, expected_revision: int, actor: Member) -> SavedTest:
    """A test keeps its key, whatever the case says."""
    agent = lock_agent(actor, test.agent_id)
    test = access_test(agent, test.pk)
    if expected_revision != test.revision:
        raise Conflict(
            f"The test {quoted(test)} has changed since you saw it. Nothing was saved.",
            code="stale_revision",
            details={"revision": test.revision},
        )
    case = case.model_copy(update={"key": test.key})
    _check(agent, case)
    if case != test.case:
        test.content, test.revision = stored(case), test.revision + 1
        test.save()
    return test


@transaction.atomic
def delete_test(test: SavedTest, *, actor: Member) -> None:
    access_test(lock_agent(actor, test.agent_id), test.pk).delete()


def _check(agent: Agent, case: Case) -> None:
    if problems := list(case_problems(case, agent.draft.config, agent.type)):
        raise refusal(problems)
