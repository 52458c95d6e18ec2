"""The organisation's library of tools."""

from django.db import IntegrityError, transaction
from django.db.models import F

from builder.agents.access import access_saved_tool, library_of
from builder.agents.models import SavedTool
from builder.agents.parsing import refusal, stored
from builder.agents.shapes.tools import Parameter, Saved, Tool, ToolContract
from builder.agents.tables.fitting import fitted
from builder.agents.validation import tool_problems
from studio.accounts.models import Member
from studio.errors import Conflict, Invalid
from studio.text import quoted

MAX_SAVED_TOOLS = 200


def add_saved_tool(tool: Tool, *, actor: Member) -> SavedTool:
    actor.require_editor()
    if library_of(actor).count() >= MAX_SAVED_TOOLS:
        raise Invalid(f"The library holds up to {MAX_SAVED_TOOLS} tools. Delete one first.")
    return _write(SavedTool(organisation=actor.organisation), tool)


@transaction.atomic
def change_saved_tool(
    saved: SavedTool, tool: Tool, *, expected_revision: int, actor: Member
) -> SavedTool:
    saved = access_saved_tool(actor, saved.pk)
    actor.require_editor()
    seen = library_of(actor).filter(pk=saved.pk, revision=expected_revision)
    if not seen.update(revision=F("revision") + 1):
        raise Conflict(
            f"The tool {quoted(saved)} has changed since you saw it. Nothing was saved.",
            code="stale_revision",
            details={"revision": saved.revision},
        )
    saved.revision = expected_revision + 1
    return _write(saved, tool)


def delete_saved_tool(saved: SavedTool, *, actor: Member) -> None:
    """Drafts that use it keep its name and inputs, and it fails for them until replaced."""
    saved = access_saved_tool(actor, saved.pk)
    actor.require_editor()
    saved.delete()


def library_tools() -> dict[int, Tool]:
    return {saved.pk: saved.tool for saved in SavedTool.objects.all()}


def as_used(saved: SavedTool) -> Tool:
    """The saved tool as a draft holds it."""
    return saved.tool.model_copy(update={"connection": Saved(tool_id=saved.pk)})


def copied_in(used: ToolContract, saved: Tool) -> Tool:
    """The library's tool, with its inputs and connection, under the name that an agent gives it.

    Where the agent's guards and limits differ from the library's, the stricter hold.
    """
    own = {parameter.name: parameter for parameter in used.parameters}
    return Tool(
        name=used.name,
        description=used.description or saved.description,
        parameters=[_stricter(own.get(each.name, each), each) for each in saved.parameters],
        requires_verification=used.requires_verification or saved.requires_verification,
        changes_something=used.changes_something or saved.changes_something,
        connection=saved.connection,
    )


def _stricter(own: Parameter, saved: Parameter) -> Parameter:
    lows = [each.minimum for each in (own, saved) if each.minimum is not None]
    highs = [each.maximum for each in (own, saved) if each.maximum is not None]
    return saved.model_copy(
        update={
            "description": own.description or saved.description,
            "required": own.required or saved.required,
            "minimum": max(lows, default=None),
            "maximum": min(highs, default=None),
        }
    )


def _write(saved: SavedTool, tool: Tool) -> SavedTool:
    if isinstance(tool.connection, Saved):
        raise Invalid(f"{quoted(tool.name)} is in the library already.")
    tool = fitted(tool)
    if problems := list(tool_problems(tool)):
        raise refusal(problems)
    saved.name, saved.content = tool.name, stored(tool)
    try:
        with transaction.atomic():
            saved.save()
    except IntegrityError:
        message = f"The library already has a tool called {quoted(tool.name)}."
        raise Conflict(message, code="name_taken") from None
    return saved
