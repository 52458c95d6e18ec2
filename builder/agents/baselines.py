"""The draft that an agent of each type has before anything is designed."""

from builder.agents.shapes.base import AgentType
from builder.agents.shapes.capabilities import (
    Capabilities,
    Copilot,
    Direction,
    Handoff,
    Stage,
    Translation,
    Trigger,
)
from builder.agents.shapes.config import Config

STAGES = [Stage(type="recognise"), Stage(type="translate"), Stage(type="speak")]

CAPABILITIES: dict[AgentType, Capabilities] = {
    "voice": Capabilities(greeting="Hello, how can I help?", handoff=Handoff()),
    "chat": Capabilities(greeting="Hello, how can I help?", handoff=Handoff()),
    "copilot": Capabilities(copilot=Copilot()),
    "translation": Capabilities(
        translation=Translation(
            incoming=Direction(source="Spanish", target="English", stages=STAGES),
            outgoing=Direction(source="English", target="Spanish", stages=STAGES),
        )
    ),
    "background": Capabilities(summary=False, trigger=Trigger()),
}


def baseline(agent_type: AgentType) -> Config:
    return Config(
        type=agent_type,
        name=f"New {agent_type} agent",
        capabilities=CAPABILITIES[agent_type].model_copy(deep=True),
    )
