"""A conversation or a run as a test: the same input should lead to the same outcome."""

from textwrap import shorten

from builder.agents.models import SavedTest
from builder.agents.runtime.background.nodes import Entry
from builder.agents.runtime.dialogue.figures import unsupported
from builder.agents.runtime.dialogue.state import TEST_SUBJECT, Said, ToolCall
from builder.agents.runtime.dialogue.wording import ISO_DATE
from builder.agents.runtime.models import BackgroundRun, Conversation
from builder.agents.runtime.testing.playing import REP
from builder.agents.saved_tests import add_test
from builder.agents.shapes.cases import Case, Expectations, ExpectedCall
from builder.agents.shapes.config import Config
from studio.accounts.models import Member
from studio.errors import Conflict, Invalid

MAX_LINES = 20


def save_as_test(conversation: Conversation, *, actor: Member) -> SavedTest:
    return add_test(conversation.agent, case_from(conversation), actor=actor)


def save_run_as_test(run: BackgroundRun, *, actor: Member) -> SavedTest:
    if run.is_live:
        raise Conflict("This run has not finished yet.", code="busy")
    config, log = run.revision.config, [Entry.model_validate(entry) for entry in run.log]
    ran = [entry.call for entry in log if entry.call and entry.call.status == "ok"]
    # What a model writes differs each time, and a date may be relative to the day of the run.
    steady = {node.key for node in config.nodes if node.type in ("extract", "classify")}
    values = {
        name: value
        for entry in log
        for name, value in entry.values.items()
        if entry.node in steady and len(value) <= 200 and not ISO_DATE.fullmatch(value)
    }
    unused = {node.tool for node in config.nodes if node.tool} - {call.name for call in ran}
    case = Case(
        key="run",
        title=_title(run.input),
        requirement="Saved from a run.",
        goal="The agent does what it did in that run.",
        procedure=next((node.procedure for node in config.nodes if node.procedure), None),
        input=run.input,
        expect=Expectations(
            calls=[ExpectedCall(tool=call.name) for call in ran][:20],
            never_calls=sorted(unused)[:20],
            values={name: " ".join(value.split()) for name, value in values.items()},
        ),
    )
    return add_test(run.agent, case, actor=actor)


def case_from(conversation: Conversation) -> Case:
    config, state, history = conversation.config, conversation.state, conversation.history()
    spoken = [said for said in history if said.speaker in ("customer", "rep")]
    if not spoken:
        raise Invalid("Say something first: a test replays what was said.")
    if config.type == "translation":  # A test goes one way.
        spoken = [said for said in spoken if said.speaker == spoken[0].speaker]
    if len(spoken) > MAX_LINES:
        raise Invalid(f"A test holds {MAX_LINES} messages at most, and this has {len(spoken)}.")
    marked = config.type == "copilot"
    return Case(
        key="conversation",
        title=_title(spoken[0].text),
        requirement="Saved from a conversation.",
        goal="The agent does what it did in that conversation.",
        procedure=next((one.key for one in config.procedures if one.key in state.reached), None),
        verified=state.verified,
        verified_as="" if state.subject == TEST_SUBJECT else state.subject[:200],
        lines=[(REP * (marked and said.speaker == "rep") + said.text)[:2_000] for said in spoken],
        outgoing=config.type == "translation" and spoken[0].speaker == "rep",
        expect=_expectations(config, history, spoken, state.escalated),
    )


def _title(text: str) -> str:
    return shorten(text[:79], 79) + "…" * (len(text) > 79)


def _expectations(
    config: Config, history: list[Said], spoken: list[Said], escalated: bool
) -> Expectations:
    replies = " ".join(said.text for said in history if said.speaker == "agent")
    if config.type == "translation":
        return Expectations(says=unsupported(" ".join(said.text for said in spoken), [])[:20])
    tools = {tool.name for tool in config.tools}
    log = [call for said in history for call in said.tool_calls if call.name in tools]
    ran = [call for call in log if call.status == "ok"]
    written = [*config.facts, *config.rules, *(passage.text for passage in config.knowledge)]
    stated = [one for one in unsupported(replies, []) if not unsupported(one, written)]
    return Expectations(
        calls=[_expected(config, call) for call in ran][:20],
        never_calls=sorted({call.name for call in log} - {call.name for call in ran})[:20],
        escalates=escalated,
        says=[] if ran else [figure[:200] for figure in stated[:20]],
    )


def _expected(config: Config, call: ToolCall) -> ExpectedCall:
    """Without its dates: "tomorrow" will be another day when the test runs."""
    tool = next(tool for tool in config.tools if tool.name == call.name)
    dates = {parameter.name for parameter in tool.parameters if parameter.type == "date"}
    arguments = {name: value for name, value in call.arguments.items() if name not in dates}
    return ExpectedCall(tool=call.name, arguments=arguments)
