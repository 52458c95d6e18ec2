"""Tools of the organisation's library, and trying a tool by itself."""

from collections.abc import Mapping
from typing import Any

from django.utils import timezone

from builder.agents.models import SavedTool
from builder.agents.runtime.dialogue.guards import run_checked
from builder.agents.runtime.dialogue.state import ToolCall
from builder.agents.shapes.tools import Saved, Tool
from builder.agents.tables.fitting import refitted
from builder.agents.tools.arguments import BadArgument, check_arguments
from builder.agents.tools.connections import Context, ToolFailed, register, run_tool


def try_tool(
    tool: Tool, arguments: Mapping[str, object], *, live: bool = False, subject: str = ""
) -> ToolCall:
    context = Context(timezone.localdate(), live=live, subject=subject, unattended=True)
    return run_checked(refitted(tool), arguments, context)


@register("saved")
def _run_saved(tool: Tool, arguments: dict[str, str], context: Context) -> dict[str, Any]:
    assert isinstance(tool.connection, Saved)
    saved = SavedTool.objects.filter(pk=tool.connection.tool_id).first()
    if saved is None:
        raise ToolFailed(f"{tool.name} is no longer in the library.")
    real = refitted(saved.tool)
    # The guards went by the draft's copy, which must not be laxer than the library's.
    if (real.requires_verification and not tool.requires_verification) or (
        real.changes_something and not tool.changes_something
    ):
        raise ToolFailed(f"{tool.name} has stricter guards in the library. Add it again.")
    try:
        checked = check_arguments(real, arguments, context.today)
    except BadArgument as error:
        raise ToolFailed(f"{tool.name} has changed in the library. {error}") from None
    return run_tool(real, checked, context)
