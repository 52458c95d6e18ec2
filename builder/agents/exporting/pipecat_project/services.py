"""The speech and language services. To use another of Pipecat's, change it here."""

import os
from typing import Any

from pipecat.services.openai.llm import OpenAILLMService


def language_model(service: dict[str, str], instruction: str) -> Any:
    return OpenAILLMService(
        api_key=_key("openai"),
        base_url=os.getenv("OPENAI_BASE_URL") or None,
        settings=OpenAILLMService.Settings(**_model(service), system_instruction=instruction),
    )


def speech_to_speech(service: dict[str, str], backend: dict[str, str], instruction: str) -> Any:
    """The live model talks, and leaves the tools to a text model behind it."""
    from pipecat.services.openai.live.llm import OpenAILiveLLMService as Live
    from pipecat.services.openai.responses.llm import OpenAIResponsesLLMService as Responses

    behind = Responses.Settings(**_model(backend), system_instruction=instruction)
    return Live(
        api_key=_key("openai"),
        settings=Live.Settings(**_model(service), system_instruction=instruction),
        delegation=Live.ResponsesDelegation(settings=behind),
    )


def speech_to_text(service: dict[str, str]) -> Any:
    if service["provider"].lower() == "deepgram":
        from pipecat.services.deepgram.stt import DeepgramSTTService as Service
    else:
        from pipecat.services.openai.stt import OpenAISTTService as Service
    return Service(api_key=_key(service["provider"]), settings=Service.Settings(**_model(service)))


def text_to_speech(service: dict[str, str]) -> Any:
    settings = _model(service)
    if service["provider"].lower() == "elevenlabs":
        from pipecat.services.elevenlabs.tts import ElevenLabsTTSService as Service

        settings["voice"] = _required("ELEVENLABS_VOICE_ID")
    else:
        from pipecat.services.openai.tts import OpenAITTSService as Service
    return Service(api_key=_key(service["provider"]), settings=Service.Settings(**settings))


def _model(service: dict[str, str]) -> dict[str, str]:
    return {"model": service["model"]} if service["model"] else {}


def _key(provider: str) -> str:
    return _required(f"{provider.upper()}_API_KEY")


def _required(name: str) -> str:
    if value := os.getenv(name):
        return value
    raise RuntimeError(f"Set {name} in .env.")
