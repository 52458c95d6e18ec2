"""From an overview to a draft, and back. No model has a part in it."""

from collections.abc import Mapping, Sequence

from builder.agents import planning
from builder.agents.baselines import baseline
from builder.agents.building.prompts import prompt_for
from builder.agents.shapes.base import AgentType
from builder.agents.shapes.config import Config, Passage
from builder.agents.shapes.overview import Overview, PlannedTool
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
    if planned.source == "placeholder":
        return Tool(**dict(contract), connection=Placeholder())
    if planned.source == "saved" and planned.saved_id and planned.saved_id in library:
        return _from_library(planned, planned.saved_id, library[planned.saved_id])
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


def _from_library(planned: PlannedTool, tool_id: int, saved: Tool) -> Tool:
    """The library says what it takes. A design may add guards and limits, and drops none."""
    limited = {each.name: each for each in planned.parameters}
    parameters = []
    for parameter in saved.parameters:
        own = limited.get(parameter.name, parameter)
        lows = [each for each in (parameter.minimum, own.minimum) if each is not None]
        highs = [each for each in (parameter.maximum, own.maximum) if each is not None]
        limits = {"minimum": max(lows, default=None), "maximum": min(highs, default=None)}
        parameters.append(parameter.model_copy(update=limits))
    return Tool(
        name=planned.name,
        description=planned.description or saved.description,
        parameters=parameters,
        requires_verification=planned.requires_verification or saved.requires_verification,
        changes_something=planned.changes_something or saved.changes_something,
        connection=Saved(tool_id=tool_id),
    )


def _planned(tool: Tool, earlier: Sample | None) -> PlannedTool:
    planned = PlannedTool(**dict(contract_of(tool)))
    match tool.connection:
        case Sample():
            planned.sample = tool.connection
        case Saved():
            planned.source, planned.saved_id = "saved", tool.connection.tool_id
        case Placeholder():
            planned.source = "placeholder"
        case _:  # An overview holds no address. The draft keeps it from one build to the next.
            planned.sample = earlier
    return planned
