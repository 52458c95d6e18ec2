"""A version holds its own copy of each library tool, so that it never changes underfoot."""

from builder.agents.library import library_tools
from builder.agents.shapes.config import Config
from builder.agents.shapes.tools import Parameter, Saved, Tool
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
    """Where the draft's guards and the library's differ, the stricter holds."""
    if not isinstance(tool.connection, Saved):
        return tool
    saved = library.get(tool.connection.tool_id)
    if saved is None:
        raise NotPublishable(f"The tool {quoted(tool.name)} is no longer in the library.")
    theirs = {parameter.name: parameter for parameter in saved.parameters}
    if _inputs(tool) != _inputs(saved):
        raise NotPublishable(
            f"The tool {quoted(tool.name)} has other inputs in the library now. Add it again."
        )
    return tool.model_copy(
        update={
            "connection": saved.connection,
            "requires_verification": tool.requires_verification or saved.requires_verification,
            "changes_something": tool.changes_something or saved.changes_something,
            "parameters": [_stricter(ours, theirs[ours.name]) for ours in tool.parameters],
        }
    )


def _inputs(tool: Tool) -> dict[str, tuple[str, set[str]]]:
    return {one.name: (one.type, set(one.options)) for one in tool.parameters}


def _stricter(ours: Parameter, theirs: Parameter) -> Parameter:
    lows = [one.minimum for one in (ours, theirs) if one.minimum is not None]
    highs = [one.maximum for one in (ours, theirs) if one.maximum is not None]
    return ours.model_copy(
        update={
            "required": ours.required or theirs.required,
            "minimum": max(lows, default=None),
            "maximum": min(highs, default=None),
        }
    )
