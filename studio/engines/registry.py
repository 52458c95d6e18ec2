"""Which engine is in use, how it is doing, and sessions on it.

It is the current organisation's own, if there is an organisation and it has one, or the server's.
"""

import threading
from collections.abc import Callable
from dataclasses import dataclass
from urllib.parse import urlsplit

from django.conf import settings

from studio.accounts import usage
from studio.accounts.models import Organisation
from studio.accounts.tenancy import NoOrganisation, current_organisation
from studio.engines import encoder
from studio.engines.choice import Choice, is_compatible_server, of_server
from studio.engines.errors import EngineError
from studio.engines.local import supervisor
from studio.engines.local.engine import LocalEngine
from studio.engines.metering import Meter
from studio.engines.own import own_engine_of
from studio.engines.providers.catalogue import ANTHROPIC_URL, OPENAI_URL, Adapter
from studio.engines.providers.chat import ChatEngine
from studio.engines.providers.messages import MessagesEngine
from studio.engines.providers.responses import ResponsesEngine
from studio.engines.providers.transport import Service
from studio.engines.seam import Engine, Reply, Request
from studio.engines.session import ModelSession
from studio.engines.status import Status
from studio.outbound.secrets import Unreadable

__all__ = [
    "Choice",
    "Status",
    "configured",
    "of_server",
    "open_session",
    "prepare",
    "require_room",
    "shutdown",
    "status",
]

NO_ENGINE = (
    "No language model is set up. Set SAYSO_ENGINE to local, or to anthropic or openai with an "
    "API key, and restart Sayso. Or an owner can add a key in Settings → Model."
)
KEY_REMOVED = (
    "This design began on a key of your organisation’s that has since been removed. In Settings → "
    "Model, an owner can add it again, or move older designs to the model that is now in use."
)
KEY_UNREADABLE = (
    "Your organisation’s key cannot be read, as the server’s own secret key has changed. An owner "
    "can enter it again in Settings → Model."
)


def configured() -> Choice:
    """The engine for new designs, and for agents."""
    if own := own_engine_of(_organisation()):
        return Choice(name=own.provider, strong=own.strong, fast=own.fast, own=True)
    return of_server()


def open_session(choice: Choice, checkpoint: Callable[[], None] = lambda: None) -> ModelSession:
    """Never fails: where there is no model to be had, the first question says so."""
    if choice.name == "none":  # Nothing was pinned, so an engine that is set up later will do.
        choice = configured()
    engine, organisation = _engine(choice), _organisation()
    session = ModelSession(engine, {"strong": choice.strong, "fast": choice.fast}, checkpoint)
    if organisation and not isinstance(engine, _Missing):
        session.meter = Meter(organisation, choice.own)
    return session


def require_room(choice: Choice) -> None:
    """Refuse work for this engine if the current organisation has reached a cap."""
    if choice.name != "none":
        usage.require_room(current_organisation(), own_key=choice.own)


def status(choice: Choice | None = None) -> Status:
    """Cheap enough to poll. It never asks a provider, so a wrong key shows only on first use."""
    if choice is None or choice.name == "none":
        choice = configured()
    engine, organisation = _engine(choice), _organisation()
    if choice.name == "none":
        return Status("none", "", "off", NO_ENGINE)
    if isinstance(engine, _Missing):
        return Status(choice.name, choice.strong, "off" if choice.own else "failed", engine.reason)
    if organisation and (reason := usage.reason_to_stop(organisation, own_key=choice.own)):
        return Status(choice.name, choice.strong, "off", reason)
    if choice.name == "local":
        return _local_status()
    return Status(choice.name, choice.strong, "ready", "The model is ready")


def prepare() -> None:
    """Begin to fetch and load what the engine needs. After a failure, this tries again."""
    name, folder = of_server().name, settings.CACHE_DIR / "models"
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


def _organisation() -> Organisation | None:
    try:
        return current_organisation()
    except NoOrganisation:
        return None


def _engine(choice: Choice) -> Engine:
    """Never another than the one that was chosen: people's words go only where they expect."""
    if not choice.own:
        return _servers_engine(choice.name)
    own = own_engine_of(_organisation())
    if own is None or own.provider != choice.name:
        return _Missing(choice.name, KEY_REMOVED)
    try:
        return own.connect()
    except Unreadable:
        return _Missing(choice.name, KEY_UNREADABLE)


def _servers_engine(name: str) -> Engine:
    if of_server().name == "none":
        return _Missing(name, NO_ENGINE)
    if name == "local":
        return LocalEngine()
    if name == "anthropic":
        key, url = settings.ANTHROPIC_API_KEY, settings.ANTHROPIC_BASE_URL or ANTHROPIC_URL
        return _hosted(MessagesEngine, "Anthropic", key, url)
    if name == "openai" and is_compatible_server():
        key = settings.OPENAI_API_KEY or "unused"  # The SDK insists; many such servers do not.
        adapter = ResponsesEngine if settings.OPENAI_RESPONSES else ChatEngine
        return _hosted(adapter, "The model server", key, settings.OPENAI_BASE_URL)
    if name == "openai":
        return _hosted(ResponsesEngine, "OpenAI", settings.OPENAI_API_KEY, OPENAI_URL)
    return _Missing(name, "This design's model is no longer offered. Start a new design.")


def _hosted(adapter: Adapter, label: str, key: str, url: str) -> Engine:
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
