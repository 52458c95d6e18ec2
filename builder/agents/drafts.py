"""Saving drafts. A save names the revision that it replaces, and every revision is kept."""

from typing import Any

from django.db import transaction
from django.utils import timezone

from builder.agents.access import access_draft, lock_agent, still_in_design
from builder.agents.design.state import State
from builder.agents.models import Agent, Draft, SavedTool
from builder.agents.parsing import refusal, stored
from builder.agents.shapes.config import Config
from builder.agents.shapes.tools import Saved
from builder.agents.tables.fitting import for_saving
from builder.agents.validation import config_problems
from studio.accounts.models import Member
from studio.conversations.models import Design, Gate
from studio.errors import Conflict, Invalid
from studio.text import clean_text, quoted


@transaction.atomic
def save_draft(
    agent: Agent, config: Config, *, expected_revision: int, actor: Member, note: str = ""
) -> Draft:
    """Save a person's own edit. Saving what is there already adds no revision."""
    agent = lock_agent(actor, agent.pk)
    require_editable(agent)
    require_revision(agent, expected_revision)
    if stored(config) == stored(agent.draft.config):
        return agent.draft
    if agent.handed_off_at is None:  # Taken up from a conversation that ended or is gone.
        agent.handed_off_at = timezone.now()
        agent.save(update_fields=["handed_off_at"])
    return add_revision(agent, config, origin=Draft.Origin.EDITOR, actor=actor, note=note)


def restore_draft(agent: Agent, revision: int, *, expected_revision: int, actor: Member) -> Draft:
    config, note = access_draft(agent, revision).config, f"Restored revision {revision}"
    return save_draft(agent, config, expected_revision=expected_revision, actor=actor, note=note)


def add_revision(
    agent: Agent, config: Config, *, origin: Draft.Origin, actor: Member, note: str = ""
) -> Draft:
    """For callers that hold the agent's lock, and have settled that they may write."""
    content = checked_content(config, before=agent.draft.config)
    if config.type != agent.type:
        raise Invalid(f"This is a {agent.type} agent, and cannot become a {config.type} one.")
    agent.revision += 1
    agent.name = content["name"]
    agent.save(update_fields=["revision", "name", "updated_at"])
    return agent.drafts.create(
        revision=agent.revision,
        content=content,
        origin=origin,
        author=actor.user,
        note=clean_text(note, what="The note", limit=200, required=False),
    )


def checked_content(config: Config, before: Config | None = None) -> dict[str, Any]:
    """A tool that has left the library since it was chosen does not hold up other changes."""
    content = stored(for_saving(config, config.type, before))
    known = set(SavedTool.objects.values_list("pk", flat=True))
    known.update(_saved_tools(before).values() if before else ())
    problems = config_problems(Config.model_validate(content)) + [
        f"The tool {quoted(name)} is not in the organisation's library."
        for name, tool_id in _saved_tools(config).items()
        if tool_id not in known
    ]
    if problems:
        raise refusal(problems)
    return content


def require_revision(agent: Agent, expected: int) -> None:
    if expected != agent.revision:
        raise Conflict(
            f"The draft has changed since you saw it: it is at revision {agent.revision}, "
            f"not {expected}. Nothing was saved.",
            code="stale_revision",
            details={"revision": agent.revision},
        )


def require_editable(agent: Agent) -> None:
    """The conversation has the draft until it is opened, and whenever it asks or builds."""
    if (design := agent.design) is None or design.has_ended:
        return
    require_no_questions(design)
    if State.of(design).is_building(design):
        raise Conflict("This draft is being built. Wait for that to end.", code="build_running")
    if still_in_design(agent):
        raise Conflict(
            "This agent is still being designed. Build its draft and open it first.",
            code="not_handed_off",
        )


def require_no_questions(design: Design) -> None:
    if design.gates.filter(is_open=True, type=Gate.QUESTIONS).exists():
        raise Conflict(
            "The design of this agent has open questions. Answer them first.",
            code="questions_pending",
        )


def _saved_tools(config: Config) -> dict[str, int]:
    connections = {tool.name: tool.connection for tool in config.tools}
    return {name: each.tool_id for name, each in connections.items() if isinstance(each, Saved)}
