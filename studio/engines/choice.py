"""The engine that the server's settings choose. It can be imported before Django's models."""

from django.conf import settings
from django.core.exceptions import ImproperlyConfigured
from pydantic import BaseModel, ConfigDict

from studio.engines.providers.catalogue import OPENAI_URL, PROVIDERS


class Choice(BaseModel):
    """An engine and its two models, as a design pins them. It holds no key or address."""

    model_config = ConfigDict(frozen=True)

    name: str
    strong: str
    fast: str
    own: bool = False  # On the organisation's key.


def of_server() -> Choice:
    """Raises `ImproperlyConfigured` for an engine that does not exist."""
    name = settings.ENGINE.strip().lower() or _implied_engine()
    if name in ("local", "none"):
        return Choice(name=name, strong=name, fast=name)  # Whichever model is installed.
    if name not in ("anthropic", "openai"):
        raise ImproperlyConfigured(
            f"SAYSO_ENGINE is “{settings.ENGINE}”. Set it to anthropic, openai, local or none, or "
            "leave it unset."
        )
    strong, fast = PROVIDERS[name].strong, PROVIDERS[name].fast
    if name == "openai" and is_compatible_server():  # One name is enough for such a server.
        strong, fast = settings.FAST_MODEL or strong, settings.STRONG_MODEL or fast
    return Choice(
        name=name, strong=settings.STRONG_MODEL or strong, fast=settings.FAST_MODEL or fast
    )


def _implied_engine() -> str:
    if settings.ANTHROPIC_API_KEY:
        return "anthropic"
    return "openai" if settings.OPENAI_API_KEY or settings.OPENAI_BASE_URL else "local"


def is_compatible_server() -> bool:
    return not (settings.OPENAI_BASE_URL or OPENAI_URL).startswith("https://api.openai.com/")
