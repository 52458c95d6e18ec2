"""A version holds its own copy of each library tool, so that it never changes underfoot."""

from builder.agents.library import copied_in, library_tools
from builder.agents.shapes.config import Config
from builder.agents.shapes.tools import Saved, Tool
from builder.agents.validation import config_problems
from studio.errors import Conflict
from studio.text import quoted


class NotPublishable(Conflict):
    code = "not_publishable"


def frozen(config: Config) -> Config:
    library = library_tools()
    whole = config.model_copy(update={"tools": [_copied(tool, library) for tool in config.tools]})
    if problems := config_problems(whole):
        raise NotPublishable(" ".join(problems), details=problems)
    return whole


def _copied(tool: Tool, library: dict[int, Tool]) -> Tool:
    if not isinstance(tool.connection, Saved):
        return tool
    saved = library.get(tool.connection.tool_id)
    if saved is None:
        raise NotPublishable(f"The tool {quoted(tool.name)} is no longer in the library.")
    if _inputs(tool) != _inputs(saved):
        raise NotPublishable(
            f"The tool {quoted(tool.name)} has other inputs in the library now. Add it again."
        )
    return copied_in(tool, saved)


def _inputs(tool: Tool) -> dict[str, tuple[str, set[str]]]:
    return {one.name: (one.type, set(one.options)) for one in tool.parameters}
