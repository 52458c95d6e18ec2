"""A tool is a function of the token's holder and of typed arguments. Its docstring describes it."""

import inspect
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, TypeVar, get_type_hints

from builder.agents.mcp.tokens import Holder
from builder.agents.parsing import parse
from builder.agents.shapes.base import Shape
from studio.accounts.tenancy import acting_for
from studio.conversations.offering import require_offered

JSON = dict[str, Any]


@dataclass(frozen=True)
class Picture:
    media_type: str
    data: bytes


Function = TypeVar("Function", bound=Callable[[Holder, Any], JSON | Picture])


class Nothing(Shape):
    pass


@dataclass(frozen=True)
class DesignerTool:
    name: str  # `{type}` stands for the agent's.
    description: str
    arguments: type[Shape]
    function: Callable[[Holder, Any], JSON | Picture]
    read_only: bool

    def call(self, holder: Holder, sent: JSON) -> JSON | Picture:
        with acting_for(holder.actor.organisation):
            if not self.read_only:
                require_offered(holder.type)
            return self.function(holder, parse(self.arguments, sent))


_tools: list[DesignerTool] = []


def tool(*, read_only: bool, name: str = "") -> Callable[[Function], Function]:
    def register(function: Function) -> Function:
        arguments = get_type_hints(function)["sent"]
        description = " ".join(inspect.cleandoc(function.__doc__ or "").split())
        _tools.append(
            DesignerTool(name or function.__name__, description, arguments, function, read_only)
        )
        return function

    return register


def tools_for(agent_type: str) -> dict[str, DesignerTool]:
    return {each.name.format(type=agent_type): each for each in _tools}
