"""A conversation that is not stored, for tests of the dialogue alone."""

from datetime import date

from builder.agents.runtime.dialogue.exchange import Setting
from builder.agents.runtime.dialogue.respond import respond
from builder.agents.runtime.dialogue.state import Said, State
from tests.agents.runtime.agents import config
from tests.scripted import ScriptedEngine

MONDAY = date(2027, 3, 1)


def small_model():
    """It sees nothing special in anything, until a test gives it other answers."""
    return ScriptedEngine(
        Wanted={"wants": "something else"},
        Applies={"applies": False},
        Consent={"answer": "something else"},
        Detail={"value": ""},
        Picked=lambda request: {"wants": request.instruction.splitlines()[1].split(":")[0]},
        InEnglish=lambda request: {"english": request.text, "original_language": "English"},
    )


class Talk:
    def __init__(self, content, *, verified=False, **changes):
        self.model, self.state, self.history = small_model(), State(verified=verified), []
        self.setting = Setting(config(content, **changes), self.model.session(), MONDAY)

    def say(self, *messages, speaker="customer"):
        for text in messages:
            self.history.append(Said(speaker=speaker, text=text))
            reply, self.state = respond(self.setting, self.state, self.history)
            self.history.append(reply)
        return reply.text

    @property
    def ran(self):
        calls = [call for said in self.history for call in said.tool_calls]
        return [call.arguments for call in calls if call.status == "ok"]
