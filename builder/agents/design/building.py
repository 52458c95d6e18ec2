"""The build turn: compile, save, check outside the lock, and record the receipt."""

from builder.agents.access import lock_agent
from builder.agents.building.checking import inspect
from builder.agents.building.saving import save_built_draft, save_built_tests
from builder.agents.design import replies
from builder.agents.design.live import keep
from builder.agents.design.state import Build, State
from builder.agents.models import Agent
from studio.conversations.run import Run
from studio.errors import Conflict


def approve(state: State, agent: Agent, *, overwrite: bool = False) -> None:
    state.build = Build(
        overview_revision=state.overview_revision,
        start_revision=agent.revision,
        overwrite=overwrite,
    )


def require_approved(state: State) -> Build:
    """A build that is tried again is still of the overview that the author saw."""
    if state.build is None or state.build.overview_revision != state.overview_revision:
        raise Conflict("The design has changed since you approved it. Choose Build draft again.")
    return state.build


def build(run: Run, state: State) -> None:
    approved, actor = require_approved(state), run.actor
    assert state.overview
    run.note("Building the draft")
    with run.writing() as (design, turn):
        agent = lock_agent(actor, run.design.agent.pk)
        save_built_draft(agent, state, actor=actor)
        save_built_tests(agent, state)
        keep(design, state, turn)

    run.note("Running each sample tool's examples, and checking the draft against the design")
    receipt = inspect(agent, state)
    with run.writing():
        approved.receipt = receipt
        receipt = receipt.as_it_stands(lock_agent(actor, agent.pk), state.overview_revision)
        for number, (label, ok) in enumerate(receipt.checks):
            run.start(f"check-{number}", "complete_design_build", label)
            run.finish(f"check-{number}", ok)
        run.conclude(replies.closing(receipt, state.overview), memory=state.as_json())
