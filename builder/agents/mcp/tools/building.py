"""The draft. It can be saved only within a build that the author started."""

from django.utils import timezone
from pydantic import Field

from builder.agents import planning
from builder.agents.building.checking import inspect
from builder.agents.building.saving import compiled, proposal, save_built_draft, save_built_tests
from builder.agents.design import replies
from builder.agents.drafts import require_revision
from builder.agents.mcp.desk import reading, writing
from builder.agents.mcp.registry import JSON, Nothing, tool
from builder.agents.mcp.tokens import Holder
from builder.agents.parsing import refusal
from builder.agents.shapes.base import Shape
from builder.agents.shapes.config import Config
from builder.agents.shapes.overview import Overview
from builder.agents.shapes.tools import Placeholder, Sample, Tool, ToolContract
from builder.agents.tools.samples import check_examples, example_of
from builder.agents.validation import tool_problems
from studio.errors import Conflict


class Save(Shape):
    expected_revision: int = Field(description="The draft's revision, as you last read it.")
    config: Config | None = Field(default=None, description="Left out: `proposed`, as it is.")


class Scaffold(Shape):
    tool: ToolContract


class Mock(Scaffold):
    sample: Sample | None = Field(default=None, description="Left out: the server makes one.")


@tool(read_only=True)
def get_current_draft(holder: Holder, sent: Nothing) -> JSON:
    """The newest draft and its exact revision. During a build, `proposed` is the approved overview
    compiled into a draft, with the author's own edits kept: start from that."""
    desk = reading(holder)
    shown = {"revision": desk.agent.revision, "config": _without_passages(desk.agent.draft.config)}
    if desk.state.assistant_is_building:
        merged = proposal(desk.agent, desk.state, compiled(desk.agent, desk.state))
        shown["proposed"] = _without_passages(merged.content)
        shown["conflicts"] = [each.sentence for each in merged.conflicts]
    return shown


@tool(read_only=False, name="save_{type}_draft_config")
def save_draft_config(holder: Holder, sent: Save) -> JSON:
    """Save the draft, during a build that the author started. You may improve the prompt and the
    sample tools. Steps, guards, settings and rules must stay as approved, or the build cannot be
    completed. `knowledge` is the server's to fill."""
    with writing(holder) as desk:
        desk.open_build()
        require_revision(desk.agent, sent.expected_revision)
        draft = save_built_draft(desk.agent, desk.state, actor=holder.actor, config=sent.config)
        desk.note("Saved the draft")
    return {"revision": draft.revision}


@tool(read_only=False)
def save_design_test_artifacts(holder: Holder, sent: Nothing) -> JSON:
    """Save the approved tests, during a build. A test keeps its id when this is repeated, and one
    that a person has edited is left as it is. Nothing is run."""
    with writing(holder) as desk:
        desk.open_build()
        save_built_tests(desk.agent, desk.state)
        desk.note("Saved the tests")
        tests = desk.agent.tests.all()
    return {"tests": [{"id": each.pk, "key": each.key, "by_hand": each.by_hand} for each in tests]}


@tool(read_only=False)
def complete_design_build(holder: Holder, sent: Nothing) -> JSON:
    """Have the server check the saved draft and tests against the approved overview, and run each
    sample's examples. If `ready` is false, mend what is `missing` and call it again. Only the
    author can then open the draft, and nothing is published."""
    seen = reading(holder)
    until = seen.open_build().assistant_until
    receipt = inspect(seen.agent, seen.state)
    with writing(holder) as desk:
        build = desk.open_build()
        if build.assistant_until != until:
            raise Conflict("The author has started another build. Read the design again.")
        build.receipt = receipt
        receipt = receipt.as_it_stands(desk.agent, desk.state.overview_revision)
        if receipt.ready and desk.state.overview:
            desk.state.end_assistants_build()
            desk.say(replies.closing(receipt, desk.state.overview))
    return receipt.as_shown()


@tool(read_only=True)
def prepare_mock_tool(holder: Holder, sent: Mock) -> JSON:
    """Check a sample tool by running the example of each scenario and of the fallback, and return
    it ready for a draft. A sample is data, never code. Matching ignores case, spaces and hyphens.
    In results, {order_number} echoes an input and {today+3} is a date; each needs a `message`
    worded for the customer. It saves nothing."""
    overview = reading(holder).state.overview or Overview()
    if problems := list(tool_problems(sent.tool)):
        raise refusal(problems)
    sample = sent.sample or planning.sample_for(sent.tool, overview)
    ready = Tool(**dict(sent.tool), connection=sample)
    if problems := check_examples(ready):
        raise refusal(problems)
    outcomes, today = [*sample.scenarios, sample.fallback], timezone.localdate()
    examples = [{"outcome": each.name, "inputs": example_of(each, today)} for each in outcomes]
    return {"tool": ready.model_dump(mode="json"), "examples_run": examples}


@tool(read_only=True)
def prepare_design_placeholder_tool(holder: Holder, sent: Scaffold) -> JSON:
    """A tool that fails whenever it is called, ready for a draft. Use it only if the author asked
    for one, and the overview gives the tool the source `placeholder`. It saves nothing."""
    if problems := list(tool_problems(sent.tool)):
        raise refusal(problems)
    return {"tool": Tool(**dict(sent.tool), connection=Placeholder()).model_dump(mode="json")}


def _without_passages(config: Config) -> JSON:
    """They are long, and the server fills them in from the references."""
    return config.model_dump(mode="json", exclude={"knowledge"})
