import pytest

from builder.agents.agents import create_agent
from builder.agents.runtime import conversations
from studio.engines import registry
from tests.agents.runtime.agents import SHOP, config
from tests.agents.runtime.talking import small_model


@pytest.fixture(autouse=True)
def _no_workers(settings):
    settings.WORK_RUNNER = "tests.conversations.helpers.IdleRunner"


@pytest.fixture
def model(monkeypatch):
    engine = small_model()
    monkeypatch.setattr(
        registry, "open_session", lambda choice, checkpoint: engine.session(checkpoint=checkpoint)
    )
    return engine


@pytest.fixture
def agent_of(owner):
    return lambda content=SHOP, **changes: create_agent(config(content, **changes), actor=owner)


class Chat:
    def __init__(self, conversation):
        self.conversation = conversation

    def say(self, text, speaker="customer"):
        conversations.send(self.conversation, text, speaker=speaker, wait=True)
        assert not self.conversation.error
        return self.last

    @property
    def last(self):
        return self.conversation.history()[-1]

    @property
    def ran(self):
        calls = [call for said in self.conversation.history() for call in said.tool_calls]
        return [(call.name, call.arguments) for call in calls if call.status == "ok"]


@pytest.fixture
def chat_with(agent_of, owner):
    def start(content=SHOP, *, verified=False, **changes):
        agent = agent_of(content, **changes)
        return Chat(conversations.start_try_out(agent, actor=owner, verified=verified))

    return start
