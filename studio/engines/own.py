"""An organisation's own provider and key, which take the place of the server's engine."""

from dataclasses import asdict, dataclass, field
from typing import Literal

from django.conf import settings
from django.views.decorators.debug import sensitive_variables
from pydantic import BaseModel

from studio.accounts.models import Member, Organisation
from studio.engines.errors import EngineError
from studio.engines.providers.catalogue import COMPATIBLE, PROVIDERS
from studio.engines.providers.transport import IN_SETTINGS, Service
from studio.engines.seam import Engine, Request
from studio.errors import Invalid
from studio.limits.rates import Limit, spend
from studio.outbound.addresses import check_url
from studio.outbound.secrets import seal, unseal
from studio.text import clean_text, quoted

MAX_KEY = 1_000
MAX_MODEL_NAME = 200
TEST_SECONDS = 30
TESTS = Limit(10, "tests", "a minute", "each organisation")


@dataclass(frozen=True)
class OwnEngine:
    provider: str
    address: str
    strong: str
    fast: str
    sealed_key: str = field(repr=False)

    @property
    def label(self) -> str:
        return self.address or PROVIDERS[self.provider].label

    @sensitive_variables()
    def connect(self, seconds: float | None = None) -> Engine:
        """Raises `Unreadable` if the server's secret key has changed."""
        provider = PROVIDERS[self.provider]
        service = Service(
            label=provider.label,
            key=unseal(self.sealed_key) or "unused",  # The SDK insists; many servers do not.
            url=self.address or provider.url,
            deadline=seconds or settings.MODEL_SECONDS,
            concurrency=settings.MODEL_CONCURRENCY,
            own=True,
            guarded=bool(self.address),
        )
        return provider.adapter(service)


class Readiness(BaseModel):
    answer: Literal["ready"]


def own_engine_of(organisation: Organisation | None) -> OwnEngine | None:
    stored = organisation.own_engine if organisation else None
    return OwnEngine(**stored) if stored else None


@sensitive_variables()
def checked(
    *, provider: str, key: str, address: str = "", strong: str = "", fast: str = "", actor: Member
) -> OwnEngine:
    """Not yet saved. With no key given, the saved one is kept if it goes to the same place."""
    actor.require_owner()
    if provider not in PROVIDERS:
        raise Invalid(f"{quoted(provider)} is not a provider.")
    usual = PROVIDERS[provider]
    address = check_url(address).rstrip("/") if provider == COMPATIBLE else ""
    strong, fast = (
        clean_text(name, what="A model’s name", limit=MAX_MODEL_NAME, required=False)
        for name in (strong, fast)
    )
    strong, fast = strong or usual.strong or fast, fast or usual.fast or strong
    if not strong:
        raise Invalid("Give the name of a model that the server has.")

    key, saved = key.strip(), own_engine_of(actor.organisation)
    if not key and saved and (saved.provider, saved.address) == (provider, address):
        return OwnEngine(provider, address, strong, fast, saved.sealed_key)
    if not key and provider != COMPATIBLE:
        raise Invalid(f"Enter your {usual.label} API key.")
    if len(key) > MAX_KEY or not (key.isascii() and key.isprintable()) or " " in key:
        raise Invalid(
            f"A key has at most {MAX_KEY:,} plain characters and no spaces. Copy it again."
        )
    return OwnEngine(provider, address, strong, fast, seal(key))


def use(engine: OwnEngine | None, *, actor: Member) -> None:
    """None forgets the key, and goes back to the server's engine."""
    actor.require_owner()
    actor.organisation.own_engine = asdict(engine) if engine else {}
    actor.organisation.save(update_fields=["own_engine"])


def try_out(engine: OwnEngine, *, actor: Member) -> None:
    """Ask each model one tiny question, once. Raises `Invalid` with what went wrong."""
    actor.require_owner()
    spend(TESTS, "")
    ask_if_ready(engine.connect(TEST_SECONDS), [engine.strong, engine.fast])


def ask_if_ready(connected: Engine, models: list[str]) -> None:
    for model in dict.fromkeys(models):
        request = Request(model, "Say that you are ready.", (), "Are you ready?", Readiness, 20)
        try:
            Readiness.model_validate_json(connected.complete(request).text)
        except EngineError as error:
            raise Invalid(str(error).removesuffix(f" {IN_SETTINGS}")) from None
        except ValueError:
            raise Invalid(
                f"{quoted(model)} answered, but not in the form that was asked for. Choose a model "
                "that supports structured output."
            ) from None
