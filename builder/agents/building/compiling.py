"""From an overview to a draft, and back. No model has a part in it."""

from collections.abc import Mapping, Sequence

from builder.agents import planning
from builder.agents.baselines import baseline
from builder.agents.building.prompts import prompt_for
from builder.agents.library import copied_in
from builder.agents.shapes.base import AgentType
from builder.agents.shapes.config import Config, Passage
from builder.agents.shapes.overview import Overview, PlannedTool
from builder.agents.shapes.tables import TableConnection
from builder.agents.shapes.tools import Placeholder, Sample, Saved, Tool, ToolContract

# What an overview and a draft both have, in the same shape.
COMMON = ("procedures", "specialists", "nodes", "capabilities", "rules", "facts")


def compile_overview(
    overview: Overview,
    agent_type: AgentType,
    library: Mapping[int, Tool],
    knowledge: Sequence[Passage] = (),
) -> Config:
    return Config(
        type=agent_type,
        name=overview.title or baseline(agent_type).name,
        prompt=prompt_for(overview, agent_type),
        tools=[compile_tool(planned, overview, library) for planned in overview.tools],
        knowledge=list(knowledge),
        **{name: getattr(overview, name) for name in COMMON},
    )


def compile_tool(planned: PlannedTool, overview: Overview, library: Mapping[int, Tool]) -> Tool:
    contract = contract_of(planned)
    if planned.table:
        return Tool(**dict(contract), connection=planned.table)
    if planned.source == "placeholder":
        return Tool(**dict(contract), connection=Placeholder())
    if planned.source == "saved" and planned.saved_id and planned.saved_id in library:
        tool = copied_in(planned, library[planned.saved_id])
        return tool.model_copy(update={"connection": Saved(tool_id=planned.saved_id)})
    sample = planned.sample or planning.sample_for(contract, overview)
    return Tool(**dict(contract), connection=sample)


def as_overview(config: Config, like: Overview) -> Overview:
    """The overview that this draft would be built from. What a draft lacks comes from `like`."""
    samples = {tool.name: tool.sample for tool in like.tools}
    tools = [_planned(tool, samples.get(tool.name)) for tool in config.tools]
    shared = {name: getattr(config, name) for name in COMMON}
    return like.model_copy(update={"title": config.name, "tools": tools, **shared})


def contract_of(tool: ToolContract) -> ToolContract:
    return ToolContract(**{name: getattr(tool, name) for name in ToolContract.model_fields})


def _planned(tool: Tool, earlier: Sample | None) -> PlannedTool:
    planned = PlannedTool(**dict(contract_of(tool)))
    match tool.connection:
        case Sample():
            planned.sample = tool.connection
        case Saved():
            planned.source, planned.saved_id = "saved", tool.connection.tool_id
        case TableConnection():
            planned.source, planned.table = "table", tool.connection
        case Placeholder():
            planned.source = "placeholder"
        case _:  # An overview holds no address. The draft keeps it from one build to the next.
            planned.sample = earlier
    return planned
