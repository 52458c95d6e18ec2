"""Playing one case against a draft, through the same runtime as any conversation."""

from dataclasses import dataclass, field
from typing import Any

from pydantic import BaseModel, Field

from builder.agents.runtime.background.nodes import Work, run_node
from builder.agents.runtime.dialogue import reporting, wording
from builder.agents.runtime.dialogue.exchange import Setting
from builder.agents.runtime.dialogue.respond import opening, respond
from builder.agents.runtime.dialogue.state import Said, Speaker, State, ToolCall
from builder.agents.shapes.cases import Case
from builder.agents.tools.matching import spoken
from builder.agents.tools.templates import BLANK, fill

REP = "Rep: "
MAX_IMPROVISED = 6


class NextLine(BaseModel):
    says: str = Field(max_length=300)


@dataclass
class Play:
    state: State
    history: list[Said] = field(default_factory=list)
    improvised: set[int] = field(default_factory=set)  # Lines that were not in the script.
    values: dict[str, str] = field(default_factory=dict)
    failure: str = ""  # Of a background agent's node.

    @property
    def calls(self) -> list[ToolCall]:
        return [call for said in self.history for call in said.tool_calls]

    @property
    def transcript(self) -> list[dict[str, Any]]:
        return [
            said.model_dump(mode="json") | {"improvised": number in self.improvised}
            for number, said in enumerate(self.history)
        ]


def play_case(setting: Setting, case: Case, play: Play, attempt: int = 0) -> None:
    """`play` is filled in as it goes, so that a failing model leaves a transcript."""
    if setting.config.type == "background":
        _play_nodes(setting, case, play)
        return
    play.history += filter(None, [opening(setting.config)])
    for line in filter(None, case.lines):
        if not play.state.ended:
            by_rep = case.outgoing or (setting.config.type == "copilot" and line.startswith(REP))
            text = with_dates(line.removeprefix(REP) if by_rep else line, setting)
            _speak(setting, play, "rep" if by_rep else "customer", text)
    for _ in range(MAX_IMPROVISED):
        prompted = _prompted(setting, case, play)
        if not prompted and not any(case.lines):
            prompted = _simulated(setting, case, play, attempt)
        if play.state.ended or not prompted:
            return
        play.improvised.add(len(play.history))
        _speak(setting, play, *prompted)


def with_dates(text: str, setting: Setting) -> str:
    return BLANK.sub(lambda b: fill(b[0], {}, setting.today) if b[1] == "today" else b[0], text)


def _speak(setting: Setting, play: Play, speaker: Speaker, text: str) -> None:
    play.history.append(Said(speaker=speaker, text=text))
    reply, play.state = respond(setting, play.state, play.history)
    play.history += filter(None, [reply])


def _prompted(setting: Setting, case: Case, play: Play) -> tuple[Speaker, str] | None:
    """What any customer who wanted the expected calls would answer now."""
    ran = {call.name for call in play.calls if call.status == "ok"}
    open_calls = [call for call in case.expect.calls if call.tool not in ran]
    pending, task = play.state.pending, play.state.task
    if pending and any(call.tool == pending.name for call in open_calls):
        copilot = setting.config.type == "copilot"
        return ("rep", reporting.rep_confirmation(pending)) if copilot else ("customer", "Yes.")
    known = {
        name: with_dates(it, setting) for call in open_calls for name, it in call.arguments.items()
    }
    if task and task.asking in known:
        text = known[task.asking]
    elif (
        task
        and task.asking
        and open_calls
        and _is_optional(setting, open_calls[0].tool, task.asking)
    ):
        return "customer", "No, thanks."
    elif setting.hosted and known and play.history[-1].text.endswith("?") and not pending:
        text = "\n".join(f"{spoken(name)}: {value}" for name, value in known.items())
    else:
        return None
    said_already = any(play.history[number].text == text for number in play.improvised)
    return None if said_already else ("customer", text)


def _is_optional(setting: Setting, tool_name: str, name: str) -> bool:
    tool = setting.tool(tool_name)
    return bool(tool and any(one.name == name and not one.required for one in tool.parameters))


def _simulated(
    setting: Setting, case: Case, play: Play, attempt: int
) -> tuple[Speaker, str] | None:
    """A model plays the situation, for as long as the agent has a question for it."""
    spoke = any(said.speaker != "agent" for said in play.history)
    last = play.history[-1].text if spoke else ""
    if play.state.ended or (
        spoke and (not last.endswith("?") or last.endswith(wording.ANYTHING_ELSE))
    ):
        return None
    recent = play.history[-(20 if setting.hosted else 2) :] if spoke else []
    asked = [f"Situation: {with_dates(case.situation, setting)}"]
    asked += [f"{said.speaker.capitalize()}: {said.text}" for said in recent]
    text = setting.model.ask(
        NextLine,
        instruction="You are the customer in this situation. Write your next message to the "
        "support agent: short, in the first person, with the details that it needs.",
        examples=[
            (
                "Situation: A customer's parcel P-88 has not come, and they want to know why.",
                NextLine(says="My parcel P-88 hasn't come. Where is it?"),
            ),
            (
                "Situation: Jo Park (jo@example.com) needs a new library card.",
                NextLine(says="I'm Jo Park, jo@example.com. I'd like a new library card, please."),
            ),
        ],
        text="\n".join(asked),
        max_tokens=150,
        attempt=attempt,
    ).says.strip()
    return ("rep" if case.outgoing else "customer", text) if text else None


def _play_nodes(setting: Setting, case: Case, play: Play) -> None:
    work = Work(setting, with_dates(case.input, setting), play.values)
    play.history.append(Said(speaker="customer", text=work.input))
    for node in setting.config.nodes:
        entry = run_node(work, node)
        found = [f"{spoken(name)}: {value}" for name, value in entry.values.items()]
        text = "\n".join(found) or entry.error or entry.status.capitalize()
        calls = [entry.call] if entry.call else []
        play.history.append(
            Said(speaker="agent", specialist=node.text, text=text, tool_calls=calls)
        )
        if entry.status != "skipped" and node.procedure:
            play.state.reached.append(node.procedure)
        if entry.status == "failed":
            # A limit that holds is the agent doing right; the case says whether it should have.
            play.failure = "" if entry.call and entry.call.reason == "limit" else entry.error
            return
