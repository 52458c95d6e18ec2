"""Following a procedure, step by step, as far as it can go without the customer."""

from builder.agents.planning.language.meaning import share_in, stems
from builder.agents.runtime.dialogue import builtins, claims, guards, reporting, wording
from builder.agents.runtime.dialogue.exchange import Exchange
from builder.agents.runtime.dialogue.guided import (
    accounts,
    addressing,
    cautions,
    gathering,
    knowledge,
)
from builder.agents.runtime.dialogue.guided.work import parameters_of, procedure_of
from builder.agents.runtime.dialogue.state import Task, ToolCall
from builder.agents.shapes.procedures import Procedure, Step
from builder.agents.shapes.tools import Parameter, Tool
from builder.agents.tools.matching import spoken

MAX_PARKED = 3


def begin(
    exchange: Exchange,
    procedure: Procedure,
    text: str,
    own_words: str = "",
    *,
    offered: bool = False,
) -> None:
    """`own_words` is the request as it was written, before it was translated or divided."""
    state = exchange.state
    parameters = parameters_of(exchange, procedure)
    if state.task:
        own = parameters_of(exchange, procedure_of(exchange, state.task.procedure))
        state.task.details = {p.name: state.details[p.name] for p in own if p.name in state.details}
    unfinished = [task for task in [*state.parked, state.task] if task]
    state.parked = [task for task in unfinished if task.procedure != procedure.key][-MAX_PARKED:]
    if len(state.parked) == len(unfinished):
        gathering.forget_stale(exchange, parameters)
    gathering.from_request(exchange, procedure, text, own_words or text)
    if offered and text:  # However short the question was, it is what they agreed to pass on.
        state.details |= {one.name: text for one in parameters[::-1] if accounts.is_a_message(one)}
    state.task, state.blocked, state.amendable = Task(procedure=procedure.key), "", ""
    if procedure.key not in state.reached:
        state.reached.append(procedure.key)
    if not any(step.tool for step in procedure.steps):
        knowledge.answer(exchange, text)
    advance(exchange)


def advance(exchange: Exchange) -> None:
    state = exchange.state
    assert state.task is not None
    task, procedure = state.task, procedure_of(exchange, state.task.procedure)
    specialists = {one.key: one.name for one in exchange.config.specialists}
    exchange.specialist = specialists.get(procedure.specialist or "", "")
    while state.task is task and task.step < len(procedure.steps):
        step = procedure.steps[task.step]
        tool = exchange.setting.tool(step.tool)
        if not (_use(exchange, task, tool) if tool else _speak(exchange, task, procedure, step)):
            return
        task.step, task.asking, task.asked_step = task.step + 1, "", False
    _finish(exchange, procedure)


def _use(exchange: Exchange, task: Task, tool: Tool) -> bool:
    """Whether the step is done."""
    known = exchange.state.details
    given = {one.name: known[one.name] for one in tool.parameters if one.name in known}
    missing = [one for one in tool.parameters if one.required and one.name not in given]
    missing = missing or gathering.worth_asking(task, tool, given)
    if missing and not guards.needs_verification(exchange, tool):
        return _ask(exchange, task, tool, missing, given)
    task.asking = ""
    call = guards.call_tool(exchange, tool.name, given)
    _react(exchange, task, tool, call)
    return call.succeeded


def _ask(
    exchange: Exchange, task: Task, tool: Tool, missing: list[Parameter], given: dict[str, str]
) -> bool:
    if guards.is_over_a_limit(exchange, tool, given):  # No use in collecting the rest.
        _react(exchange, task, tool, guards.call_tool(exchange, tool.name, given))
        return False
    first = missing[0]
    task.asking = first.name
    exchange.say(wording.question_for(first))
    if len(missing) > 1 and "form" in exchange.config.capabilities.components:
        reporting.show_form(exchange, tool, missing)
    elif first.options:
        exchange.show({"type": "quick_replies", "options": first.options})
    return False


def _react(exchange: Exchange, task: Task, tool: Tool, call: ToolCall) -> None:
    state = exchange.state
    if call.reason == "arguments":
        task.asking = call.result["argument"]
        state.details.pop(task.asking, None)
        exchange.say(f"{call.result['error']} Could you give me that again?")
        return
    if call.reason == "confirmation":
        cautions.mention(exchange, task, tool, call)
    reporting.report(exchange, call)
    if call.succeeded:
        names = {one.name for each in exchange.config.tools for one in each.parameters}
        learned = {name: str(value) for name, value in call.result.items() if name in names}
        learned.pop("message", None)
        state.details = learned | state.details
    elif call.reason == "limit":
        state.task, state.amendable = None, task.procedure
        state.details.pop(call.result["argument"], None)
    elif call.reason not in ("verification", "confirmation"):
        state.task, state.amendable = None, task.procedure
        if call.status == "ok" and not tool.changes_something:  # Not found: do not use it again.
            for one in tool.parameters:
                if one.type == "reference":
                    state.details.pop(one.name, None)


def _speak(exchange: Exchange, task: Task, procedure: Procedure, step: Step) -> bool:
    if addressing.hands_over(step.text) and exchange.config.type != "copilot":
        builtins.hand_over(exchange, f"“{procedure.name}” goes to a person.")
        return True
    if question := addressing.question_in(step.text):
        if task.asked_step or _is_covered(exchange, procedure, step):
            return True
        task.asked_step = True
        exchange.say(question)
        return False
    if statement := addressing.statement_in(step.text):
        # After a tool the author's sentence describes it. Without one, nothing has been done.
        acted = any(one.tool for one in procedure.steps[: task.step])
        if acted or not claims.unlogged(statement, []):
            exchange.say(statement)
        elif not any(one.tool for one in procedure.steps):
            exchange.say("I'm sorry, I can't do that from here.")
            builtins.offer_person(exchange)
    elif not any(one.tool for one in procedure.steps) and not exchange.sentences:
        knowledge.answer(exchange, addressing.topic_in(step.text), least=knowledge.CERTAIN)
    return True


def _is_covered(exchange: Exchange, procedure: Procedure, step: Step) -> bool:
    """Whether a tool will ask for it anyway, or the question has been answered already."""
    parameters = parameters_of(exchange, procedure)
    if not parameters:
        return bool(exchange.sentences)
    labels = [f"{spoken(one.name)} {one.description}" for one in parameters]
    return any(stems(label) & stems(step.text) for label in labels) or (
        share_in(step.text, f"ask {exchange.english}") > 0.5
    )


def _finish(exchange: Exchange, procedure: Procedure) -> None:
    state = exchange.state
    tools = [exchange.setting.tool(step.tool) for step in procedure.steps if step.tool]
    changed = any(tool and tool.changes_something for tool in tools)
    state.task, state.amendable = None, "" if changed else procedure.key
    if state.ended:
        return
    if not exchange.sentences:
        exchange.say(wording.DO_NOT_KNOW)
        builtins.offer_person(exchange)
    elif state.parked:
        state.task = state.parked.pop()
        state.details |= state.task.details
        exchange.say("Back to your earlier request.")
        advance(exchange)
    elif changed and not state.queued:
        exchange.say(wording.ANYTHING_ELSE)
