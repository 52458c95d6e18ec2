import os
import subprocess
import sys

import pytest
from django.core.exceptions import ImproperlyConfigured
from pydantic import BaseModel

from studio.engines import embeddings, encoder, registry
from studio.engines.errors import EngineError
from studio.engines.providers.chat import ChatEngine
from studio.engines.providers.responses import ResponsesEngine
from tests.engines.providers import ChatServer


class Name(BaseModel):
    name: str


def configure(settings, **values):
    for name, value in values.items():
        setattr(settings, name, value)


@pytest.mark.parametrize(
    ("values", "name"),
    [
        ({}, "local"),
        ({"OPENAI_BASE_URL": "http://127.0.0.1/v1"}, "openai"),
        ({"OPENAI_API_KEY": "k"}, "openai"),
        ({"OPENAI_API_KEY": "k", "ANTHROPIC_API_KEY": "k"}, "anthropic"),
        ({"ANTHROPIC_API_KEY": "k", "ENGINE": "Local"}, "local"),
    ],
)
def test_the_engine_follows_the_settings(settings, values, name):
    configure(settings, **{"ENGINE": ""} | values)
    assert registry.configured().name == name


def test_an_unknown_engine_is_named_with_the_choices(settings):
    settings.ENGINE = "gemini"
    with pytest.raises(ImproperlyConfigured, match=r"“gemini”.*anthropic, openai, local or none"):
        registry.configured()


def test_openai_gets_responses_and_other_servers_get_chat_completions(settings):
    configure(settings, ENGINE="openai", OPENAI_API_KEY="k")
    assert type(registry.open_session(registry.configured()).engine) is ResponsesEngine

    configure(settings, OPENAI_API_KEY="", OPENAI_BASE_URL="http://127.0.0.1/v1", FAST_MODEL="m")
    session = registry.open_session(registry.configured())
    assert type(session.engine) is ChatEngine
    assert session.models == {"strong": "m", "fast": "m"}


@pytest.mark.parametrize(
    ("values", "phase", "advice"),
    [
        ({"ENGINE": "none"}, "off", "Set SAYSO_ENGINE"),
        ({"ENGINE": "anthropic"}, "failed", "Set ANTHROPIC_API_KEY"),
        ({"ENGINE": "openai"}, "failed", "Set OPENAI_API_KEY"),
        ({"ENGINE": "openai", "OPENAI_BASE_URL": "localhost:1"}, "failed", "Set OPENAI_BASE_URL"),
    ],
)
def test_with_no_model_a_session_opens_and_its_first_question_says_what_to_do(
    settings, values, phase, advice
):
    configure(settings, **values)
    session, status = registry.open_session(registry.configured()), registry.status()

    assert (status.ready, status.phase) == (False, phase)
    assert advice in status.message
    with pytest.raises(EngineError, match=advice):
        session.ask(Name, instruction="Name it.", text="A shop")


def test_a_design_keeps_its_models_unless_it_was_made_with_none(settings):
    made_with_none = registry.configured()
    with ChatServer({"name": "Ada"}) as server:
        for name, value in server.environment.items():
            setattr(settings, name.removeprefix("SAYSO_"), value)
        settings.FAST_MODEL = "old"
        pinned = registry.Choice.model_validate_json(registry.configured().model_dump_json())
        settings.FAST_MODEL = "new"
        for choice in (pinned, made_with_none):
            registry.open_session(choice).ask(Name, instruction="Name it.", text="A shop")

    assert [asked.body["model"] for asked in server.requests] == ["old", "new"]


def test_nothing_is_fetched_for_none_or_by_asking_what_is_available(hub, settings):
    registry.prepare()
    settings.ENGINE = "local"

    assert not embeddings.available()
    assert registry.status().phase == "off"
    with pytest.raises(EngineError):
        embeddings.embed(["teeth"])
    assert hub.requests == []


def test_a_damaged_embedding_model_means_matching_by_words(hub, settings):
    settings.ENGINE = "anthropic"
    hub.offer(encoder.REPO, {encoder.TOKENIZER: b"{}", encoder.NETWORK: b"damaged"})
    encoder.try_to_install(settings.CACHE_DIR / "models")

    assert encoder.is_installed(settings.CACHE_DIR / "models")
    assert not embeddings.available()


def test_starting_up_imports_no_heavy_library():
    heavy = {"anthropic", "openai", "numpy", "onnxruntime", "xllamacpp", "huggingface_hub"}
    code = f"import sys, studio.engines.embeddings; print(*sys.modules.keys() & {heavy})"
    output = subprocess.check_output([sys.executable, "-c", code], env=os.environ, text=True)
    assert output.split() == []
