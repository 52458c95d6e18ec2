"""One exchange of a preview. Each component answers through the runtime, as it would alone."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace

from builder.agents.demos.preview.routing import who_answers
from builder.agents.demos.preview.stage import Handover, Line, Stage
from builder.agents.demos.shapes import COPILOT, PERSON, SUPERVISOR
from builder.agents.runtime.dialogue import respond
from builder.agents.runtime.dialogue.exchange import Exchange, Setting
from builder.agents.runtime.dialogue.state import Said, State
from builder.agents.runtime.dialogue.summaries import summarise
from builder.agents.runtime.dialogue.wrap_up import draft_wrap_up
from builder.agents.shapes.config import Config

# What the next component is given. A request that waits for a yes is not among it.
CARRIED = {"verified", "subject", "language", "memory", "details", "unclear"}


@dataclass
class Player:
    setting: Setting  # The supervisor's.
    configs: Mapping[str, Config]
    stage: Stage

    def reply(self) -> None:
        stage = self.stage
        if not stage.with_person:
            self._route(who_answers(self.setting, self.configs, stage))
        before = stage.state
        self._act(respond.respond)
        if promised := self._promised():
            stage.lines.pop()
            stage.state = before
            self._route(promised)
            self._act(respond.respond)

    def resume(self) -> None:
        self._act(respond.resume)

    def wrap_up(self) -> None:
        """It covers the whole conversation, and not only the person's part of it."""
        state = self.stage.state.model_copy(update={"handed_over": ""})
        said, self.stage.state = draft_wrap_up(self._setting(), state, list(self.stage.lines))
        self._add(said)

    def _route(self, target: str) -> None:
        """Specialists do not know one another, so a change of subject goes by the supervisor."""
        stage = self.stage
        for key in [SUPERVISOR, target] if target != stage.active else []:
            if key != stage.active:
                self._pass_to(key, self._summary())
        stage.lines[-1].component = stage.active

    def _promised(self) -> str | None:
        """The specialist that the supervisor's own reply turned out to name. That one answers."""
        stage, known = self.stage, self.configs[SUPERVISOR].specialists
        if stage.active != SUPERVISOR or stage.state.ended:
            return None
        named = (each.key for each in known if each.name == stage.lines[-1].specialist)
        return next((key for key in named if key in self.configs), None)

    def _act(self, errand: Callable[[Setting, State, list[Said]], respond.Outcome]) -> None:
        stage = self.stage
        own: list[Said] = [line for line in stage.lines if line.component == stage.active]
        said, stage.state = errand(self._setting(), stage.state, own)
        self._add(said)
        if said and stage.state.escalated and not stage.with_person and COPILOT in self.configs:
            ending = next(call for call in said.tool_calls if call.name == "end_session")
            self._pass_to(COPILOT, self._summary(ending.arguments["reason"]))

    def _pass_to(self, key: str, summary: str) -> None:
        stage = self.stage
        target = PERSON if key == COPILOT else key
        stage.lines[-1].handovers.append(
            Handover(source=stage.active, target=target, summary=summary)
        )
        stage.active = key
        stage.state = State(**stage.state.model_dump(include=CARRIED), handed_over=summary)

    def _summary(self, opening: str = "") -> str:
        state = self.stage.state.model_copy(update={"handed_over": ""})
        return summarise(Exchange(self._setting(), state, list(self.stage.lines)), opening)

    def _add(self, said: Said | None) -> None:
        if said:
            self.stage.lines.append(Line(**dict(said), component=self.stage.active))

    def _setting(self) -> Setting:
        return replace(self.setting, config=self.configs[self.stage.active])
