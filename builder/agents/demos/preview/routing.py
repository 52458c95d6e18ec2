"""Who answers a message. It is the supervisor's draft that decides."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace

from builder.agents.demos.preview.stage import Stage
from builder.agents.demos.shapes import SUPERVISOR
from builder.agents.runtime.dialogue import consent, languages
from builder.agents.runtime.dialogue.choices import one_of
from builder.agents.runtime.dialogue.exchange import Exchange, Setting
from builder.agents.runtime.dialogue.guided import details, intents, knowledge
from builder.agents.runtime.dialogue.guided.work import procedures_of
from builder.agents.shapes.config import Config
from studio.engines.errors import BadReply

RECENT_LINES = 8


def who_answers(setting: Setting, configs: Mapping[str, Config], stage: Stage) -> str:
    text = stage.lines[-1].text
    if consent.plain_answer(text) != "other" or details.is_form(text):
        return stage.active
    setting = replace(setting, config=_directory(configs))
    if setting.hosted:
        return _by_model(setting, stage)
    exchange = Exchange(setting, stage.state.model_copy(deep=True), list(stage.lines), text, text)
    if len(text.split()) > 3 and not languages.looks_english(text):
        with suppress(BadReply):
            exchange.english = languages.read_in_english(setting.model, text)[0]
    return _by_likeness(exchange, stage)


def _directory(configs: Mapping[str, Config]) -> Config:
    """The supervisor, knowing what each specialist that it leads to can do and will ask for."""
    supervisor = configs[SUPERVISOR]
    procedures = {(each.specialist, each.key): each for each in supervisor.procedures}
    tools = {tool.name: tool for tool in supervisor.tools}
    for key in sorted({each.specialist or "" for each in supervisor.procedures} & configs.keys()):
        for own in procedures_of(configs[key]):
            route = procedures.get((key, own.key), own)
            phrases = list(dict.fromkeys([*route.phrases, *own.phrases]))
            changes = {"specialist": key, "steps": own.steps, "phrases": phrases}
            procedures[key, own.key] = route.model_copy(update=changes)
        tools |= {tool.name: tool for tool in configs[key].tools}
    known = [
        each if each.specialist in configs else each.model_copy(update={"specialist": None})
        for each in procedures.values()
    ]
    # Whoever has the conversation decides on a person, by their own draft.
    capabilities = supervisor.capabilities.model_copy(update={"handoff": None, "consult": None})
    return supervisor.model_copy(
        update={"procedures": known, "tools": list(tools.values()), "capabilities": capabilities}
    )


def _by_likeness(exchange: Exchange, stage: Stage) -> str:
    state = stage.state
    waiting = bool(state.task or state.pending)
    intent = intents.route(exchange, listening=waiting)
    if intent.procedure:
        # "It arrived broken" answers "Why?", however much it sounds like another request.
        answering = state.task and (state.task.asking or state.task.asked_step)
        if answering and not state.blocked and not knowledge.is_request(exchange.english):
            return stage.active
        return intent.procedure.specialist or SUPERVISOR
    # A bare detail, such as another order number, is for whoever has just used one.
    if waiting or (state.amendable and intents.DETAIL.search(exchange.text)):
        return stage.active
    return SUPERVISOR if intent.topic in ("fact", "unclear", "abilities") else stage.active


def _by_model(setting: Setting, stage: Stage) -> str:
    work: dict[str, list[str]] = {SUPERVISOR: ["General questions, and whatever no one else does"]}
    for procedure in setting.config.procedures:
        duties = work.setdefault(procedure.specialist or SUPERVISOR, [])
        duties.append(f"{procedure.name} ({procedure.when})")
    team = "\n".join(f"{key}: {'; '.join(duties)}" for key, duties in work.items())
    said = "\n".join(f"{line.speaker}: {line.text}" for line in stage.lines[-RECENT_LINES:])
    chosen = setting.model.ask(
        one_of("Routed", "agent", work),
        instruction="Choose the agent that should answer the customer's last message. An answer "
        "to a question, a follow-up, small talk and a request for a person all stay with the "
        "agent that has the conversation.",
        text=f"Agents:\n{team}\n\nThe conversation is with: {stage.active}\n\n{said}",
        max_tokens=60,
    )
    return str(chosen.agent)
