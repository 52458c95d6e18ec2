"""An agent as one versioned JSON file."""

import json
from typing import Any, Literal

from django.core.files.uploadedfile import UploadedFile
from django.db import transaction
from pydantic import Field

from builder.agents.agents import create_agent
from builder.agents.library import copied_in, library_tools
from builder.agents.models import Agent, Draft
from builder.agents.parsing import parse, refusal, stored
from builder.agents.saved_tests import MAX_TESTS
from builder.agents.shapes.base import Shape, Text
from builder.agents.shapes.cases import Case
from builder.agents.shapes.config import Config
from builder.agents.shapes.tools import Placeholder, Saved, Tool
from builder.agents.tables import leaving
from studio.accounts.models import Member
from studio.errors import Invalid
from studio.references.uploads import check_size
from studio.text import clean_text, quoted

FORMAT = "sayso-agent"
VERSION = 1
MAX_BYTES = 25 * 1024 * 1024


class AgentFile(Shape):
    format: Literal["sayso-agent"] = "sayso-agent"
    version: Literal[1] = 1
    description: Text = ""
    config: Config
    tests: list[Case] = Field(default=[], max_length=MAX_TESTS)
    notices: list[Text] = Field(default=[], max_length=50)  # What could not come along.


def export_agent(agent: Agent, draft: Draft) -> AgentFile:
    """It names the secrets that its tools use, and holds none of them."""
    tests = [test.case for test in agent.tests.all()]
    config, notices = standalone(draft.config), left_behind(draft.config)
    return AgentFile(description=agent.description, config=config, tests=tests, notices=notices)


def standalone(config: Config) -> Config:
    """With each of the library's tools copied in, since the library and the tables stay behind."""
    return leaving.without_tables(_with_copies(config))


def left_behind(config: Config) -> list[str]:
    return leaving.notices(_with_copies(config))


def _with_copies(config: Config) -> Config:
    library = library_tools()
    tools = [_standalone_tool(tool, library) for tool in config.tools]
    return config.model_copy(update={"tools": tools})


@transaction.atomic
def import_agent(file: UploadedFile, *, actor: Member) -> Agent:
    """A new agent, neither published nor active."""
    actor.require_editor()
    sent = parse(AgentFile, _read(file))
    if saved := [tool.name for tool in sent.config.tools if isinstance(tool.connection, Saved)]:
        raise refusal([f"{quoted(name)} is in another organisation's library." for name in saved])
    if len({case.key for case in sent.tests}) < len(sent.tests):
        raise Invalid("Two of the file's tests have the same key.")
    about = clean_text(sent.description, what="The description", limit=2_000, required=False)
    config = leaving.without_tables(sent.config)  # No file can ask for a way into a workspace.
    agent = create_agent(config, actor=actor, origin=Draft.Origin.FILE, description=about)
    for case in sent.tests:
        agent.tests.create(key=case.key, content=stored(case), fingerprint=case.digest())
    return agent


def _standalone_tool(tool: Tool, library: dict[int, Tool]) -> Tool:
    if not isinstance(tool.connection, Saved):
        return tool
    saved = library.get(tool.connection.tool_id)
    if saved is None:
        return tool.model_copy(update={"connection": Placeholder()})
    return copied_in(tool, saved)


def _read(file: UploadedFile) -> Any:
    check_size(file, MAX_BYTES)
    name = quoted(file.name)
    try:
        content = json.loads(file.read())  # It tells UTF-8, -16 and -32 apart, with a mark or not.
    except (ValueError, RecursionError):
        raise Invalid(f"{name} is not a JSON file. Choose one that Sayso exported.") from None
    if not isinstance(content, dict) or content.get("format") != FORMAT:
        raise Invalid(f"{name} is not an exported agent.")
    if isinstance(version := content.get("version"), int) and version > VERSION:
        raise Invalid(f"{name} comes from a newer Sayso (version {version}). Upgrade to open it.")
    return content
