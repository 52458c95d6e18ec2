"""Giving an overview a job that a table answers. The table may be one that is only planned."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from builder.agents.planning.designing.guards import settle_identity
from builder.agents.planning.designing.procedures import asking_for, restate_inputs
from builder.agents.planning.examples.cases import keep_in_step
from builder.agents.planning.examples.samples import refresh_samples
from builder.agents.planning.language.meaning import key_for, spoken
from builder.agents.shapes.overview import Overview, PlannedTool
from builder.agents.shapes.procedures import Procedure, Step
from builder.agents.shapes.tables import TableConnection
from builder.agents.shapes.tools import ToolContract
from builder.agents.tables.fitting import fit
from builder.records.schema import Table


def connected(tool: ToolContract, connection: TableConnection, table: Table) -> PlannedTool:
    """Inputs keep their wording, limits and whether they are needed. Types follow the fields."""
    contract = {name: getattr(tool, name) for name in ToolContract.model_fields}
    return fit(PlannedTool(**contract, source="table", table=connection), table)


def put_job(
    overview: Overview, tool: PlannedTool, *, name: str, when: str, phrases: Sequence[str] = ()
) -> None:
    """Add the tool with a procedure and tests, or put it in place of the tool of its name."""
    with following(overview):
        if not replace_tool(overview, tool):
            overview.tools = [*overview.tools, tool]
        if all(step.tool != tool.name for each in overview.procedures for step in each.steps):
            key = key_for(name, [each.key for each in overview.procedures], "procedure")
            new = Procedure(key=key, name=name, when=when, phrases=[*phrases], steps=_steps(tool))
            overview.procedures = [*overview.procedures, new]


def replace_tool(overview: Overview, tool: PlannedTool) -> bool:
    overview.tools = [tool if each.name == tool.name else each for each in overview.tools]
    return tool in overview.tools


@contextmanager
def following(overview: Overview) -> Iterator[None]:
    """Steps, samples, tests and the identity check follow what is done to the tools within."""
    before = overview.model_copy(deep=True)
    yield
    if overview != before:
        settle_identity(overview, overview.capabilities.identity)
        restate_inputs(overview, before)
        refresh_samples(overview, before)
        keep_in_step(overview, before, {})


def _steps(tool: PlannedTool) -> list[Step]:
    confirming = [Step(text="Read the details back, and wait for a yes.")]
    return [
        *asking_for(tool),
        *(confirming if tool.changes_something else []),
        Step(text=f"Use “{spoken(tool.name)}”, and pass on its answer.", tool=tool.name),
    ]
