"""The providers that Sayso can speak to."""

from dataclasses import dataclass

from studio.engines.providers.chat import ChatEngine
from studio.engines.providers.messages import MessagesEngine
from studio.engines.providers.responses import ResponsesEngine

Adapter = type[MessagesEngine | ResponsesEngine | ChatEngine]


@dataclass(frozen=True)
class Provider:
    label: str  # As it starts a sentence.
    adapter: Adapter
    url: str = ""
    strong: str = ""
    fast: str = ""


ANTHROPIC_URL = "https://api.anthropic.com"
OPENAI_URL = "https://api.openai.com/v1"
COMPATIBLE = "compatible"
PROVIDERS = {
    "anthropic": Provider(
        "Anthropic", MessagesEngine, ANTHROPIC_URL, "claude-sonnet-5-6", "claude-haiku-5-5"
    ),
    "openai": Provider("OpenAI", ResponsesEngine, OPENAI_URL, "gpt-6.2-sol", "gpt-6-luna"),
    COMPATIBLE: Provider("The model server", ChatEngine),
}
