"""Which engine is in use, how it is doing, and sessions on it."""

import threading
from collections.abc import Callable
from dataclasses import dataclass
from urllib.parse import urlsplit

from django.conf import settings
from django.core.exceptions import ImproperlyConfigured
from pydantic import BaseModel, ConfigDict

from studio.engines import encoder
from studio.engines.errors import EngineError
from studio.engines.local import supervisor
from studio.engines.local.engine import LocalEngine
from studio.engines.providers.chat import ChatEngine
from studio.engines.providers.messages import MessagesEngine
from studio.engines.providers.responses import ResponsesEngine
from studio.engines.providers.transport import Service
from studio.engines.seam import Engine, Reply, Request
from studio.engines.session import ModelSession
from studio.engines.status import Status

__all__ = ["Choice", "Status", "configured", "open_session", "prepare", "shutdown", "status"]

ANTHROPIC_URL = "https://api.anthropic.com"
OPENAI_URL = "https://api.openai.com/v1"
DEFAULT_MODELS = {
    "anthropic": ("claude-sonnet-5-6", "claude-haiku-5-5"),
    "openai": ("gpt-6.2-sol", "gpt-6-luna"),
}
NO_ENGINE = (
    "No language model is set up. Set SAYSO_ENGINE to local, or to anthropic or openai with an "
    "API key, and restart Sayso."
)


class Choice(BaseModel):
    """An engine and its two models, as a design pins them. It holds no key or address."""

    model_config = ConfigDict(frozen=True)

    name: str
    strong: str
    fast: str


def configured() -> Choice:
    """The engine for new designs. Raises `ImproperlyConfigured` for one that does not exist."""
    name = settings.ENGINE.strip().lower() or _implied_engine()
    if name in ("local", "none"):
        return Choice(name=name, strong=name, fast=name)  # Whichever model is installed.
    if name not in DEFAULT_MODELS:
        raise ImproperlyConfigured(
            f"SAYSO_ENGINE is “{settings.ENGINE}”. Set it to anthropic, openai, local or none, or "
            "leave it unset."
        )
    strong, fast = DEFAULT_MODELS[name]
    if name == "openai" and _is_compatible_server():  # One name is enough for such a server.
        strong, fast = settings.FAST_MODEL or strong, settings.STRONG_MODEL or fast
    return Choice(
        name=name, strong=settings.STRONG_MODEL or strong, fast=settings.FAST_MODEL or fast
    )


def open_session(choice: Choice, checkpoint: Callable[[], None] = lambda: None) -> ModelSession:
    """Never fails: where there is no model to be had, the first question says so."""
    if choice.name == "none":  # Nothing was pinned, so an engine that is set up later will do.
        choice = configured()
    engine = _engine(choice.name)
    return ModelSession(engine, {"strong": choice.strong, "fast": choice.fast}, checkpoint)


def status() -> Status:
    """Cheap enough to poll. It never asks a provider, so a wrong key shows only on first use."""
    choice = configured()
    if choice.name == "none":
        return Status("none", "", "off", NO_ENGINE)
    if choice.name == "local":
        return _local_status()
    engine = _engine(choice.name)
    if isinstance(engine, _Missing):
        return Status(choice.name, choice.strong, "failed", engine.reason)
    return Status(choice.name, choice.strong, "ready", "The model is ready")


def prepare() -> None:
    """Begin to fetch and load what the engine needs. After a failure, this tries again."""
    name, folder = configured().name, settings.CACHE_DIR / "models"
    if name == "local":
        supervisor.start()
    elif name != "none" and not encoder.is_installed(folder):
        threading.Thread(target=encoder.try_to_install, args=[folder], daemon=True).start()


def shutdown() -> None:
    """Stop the local model, if this process started it."""
    supervisor.stop()


@dataclass
class _Missing:
    name: str
    reason: str
    concurrency: int = 1

    def complete(self, request: Request) -> Reply:
        raise EngineError(self.reason)


def _implied_engine() -> str:
    if settings.ANTHROPIC_API_KEY:
        return "anthropic"
    return "openai" if settings.OPENAI_API_KEY or settings.OPENAI_BASE_URL else "local"


def _is_compatible_server() -> bool:
    return not (settings.OPENAI_BASE_URL or OPENAI_URL).startswith("https://api.openai.com/")


def _engine(name: str) -> Engine:
    if configured().name == "none":
        return _Missing(name, NO_ENGINE)
    if name == "local":
        return LocalEngine()
    if name == "anthropic":
        key, url = settings.ANTHROPIC_API_KEY, settings.ANTHROPIC_BASE_URL or ANTHROPIC_URL
        return _hosted(MessagesEngine, "Anthropic", key, url)
    if name == "openai" and _is_compatible_server():
        key = settings.OPENAI_API_KEY or "unused"  # The SDK insists; many such servers do not.
        adapter = ResponsesEngine if settings.OPENAI_RESPONSES else ChatEngine
        return _hosted(adapter, "The model server", key, settings.OPENAI_BASE_URL)
    if name == "openai":
        return _hosted(ResponsesEngine, "OpenAI", settings.OPENAI_API_KEY, OPENAI_URL)
    return _Missing(name, "This design's model is no longer offered. Start a new design.")


def _hosted(
    adapter: type[MessagesEngine | ResponsesEngine | ChatEngine], label: str, key: str, url: str
) -> Engine:
    prefix = adapter.name.upper()
    if not (key and key.isascii() and key.isprintable()):
        return _Missing(adapter.name, f"Set {prefix}_API_KEY to your API key, and restart Sayso.")
    if not _is_address(url):
        advice = f"Set {prefix}_BASE_URL to an address that starts with http:// or https://"
        return _Missing(adapter.name, f"{advice}, and restart Sayso.")
    deadline, concurrency = settings.MODEL_SECONDS, max(1, settings.MODEL_CONCURRENCY)
    return adapter(Service(label, key, url, deadline, f"{prefix}_API_KEY", concurrency))


def _is_address(url: str) -> bool:
    try:
        parts = urlsplit(url)
        return parts.scheme in ("http", "https") and bool(parts.hostname) and parts.port != 0
    except ValueError:
        return False


def _local_status() -> Status:
    if state := supervisor.noticeboard().read():
        return Status("local", state.model, state.phase, state.message, state.progress)
    if supervisor.is_running():
        return Status("local", "", "loading", "Starting the model")
    return Status("local", "", "off", "The model starts when it is first needed")
