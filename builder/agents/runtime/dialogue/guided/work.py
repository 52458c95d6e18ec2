"""The procedures that an agent has, and what each of them takes."""

from builder.agents.runtime.dialogue.exchange import Exchange
from builder.agents.runtime.dialogue.guided.spotting import spot
from builder.agents.shapes.config import Config
from builder.agents.shapes.procedures import Procedure, Step
from builder.agents.shapes.tools import Parameter
from builder.agents.tools.matching import spoken


def procedures_of(config: Config) -> list[Procedure]:
    """The author's, and one of a single step for each tool that none of them uses."""
    used = {step.tool for procedure in config.procedures for step in procedure.steps}
    return config.procedures + [
        Procedure(
            key=tool.name,
            name=spoken(tool.name).capitalize(),
            when=tool.description,
            steps=[Step(text=tool.description, tool=tool.name)],
        )
        for tool in config.tools
        if tool.name not in used
    ]


def parameters_of(exchange: Exchange, procedure: Procedure) -> list[Parameter]:
    tools = [exchange.setting.tool(step.tool) for step in procedure.steps]
    return list({one.name: one for tool in tools if tool for one in tool.parameters}.values())


def with_tools(exchange: Exchange) -> list[Procedure]:
    return [one for one in procedures_of(exchange.config) if any(s.tool for s in one.steps)]


def details_used(exchange: Exchange, procedure: Procedure | None) -> int:
    parameters = parameters_of(exchange, procedure) if procedure else []
    return len(spot(exchange.setting, exchange.english, parameters).values)


def procedure_of(exchange: Exchange, key: str) -> Procedure:
    return next(one for one in procedures_of(exchange.config) if one.key == key)
