"""What the adapters share: a wait that can be stopped, and failures put into our own words."""

import asyncio
import logging
import ssl
import time
from collections.abc import Callable, Coroutine, Mapping
from dataclasses import dataclass, field
from email.utils import parsedate_to_datetime
from functools import cache
from types import ModuleType
from typing import Any, Protocol, TypeVar

import httpx2

from studio.engines.errors import BadReply, EngineError, Overflow, TransientError
from studio.engines.seam import Request
from studio.outbound.calls import CallFailed, GuardedTransport

logger = logging.getLogger(__name__)

Result = TypeVar("Result")

CHECK_SECONDS = 0.1
CONNECT_SECONDS = 10
THINKING_TOKENS = 8000  # Hosted models think first, and that counts against the same limit.
NO_CREDIT = ("insufficient_quota", "billing_error", "credit balance", "spend_limit", "usage limits")
TOO_LONG = ("context_length", "context length", "context_size", "context window", "is too long")
PLAIN_HEADERS = (
    "accept",
    "anthropic-version",
    "content-length",
    "content-type",
    "host",
    "user-agent",
)
IN_SETTINGS = "An owner can change it in Settings → Model."


@dataclass(frozen=True)
class Service:
    label: str  # As it starts a sentence.
    key: str = field(repr=False)
    url: str
    deadline: float
    key_setting: str = ""
    concurrency: int = 1
    own: bool = False  # The key is an organisation's, and not the server's.
    guarded: bool = False  # So is the address.


class Asking(Protocol):
    @property
    def model(self) -> str: ...

    @property
    def checkpoint(self) -> Callable[[], None]: ...


class Unsupported(EngineError):
    """The service refused the form of the request, so another form may get through."""


def turns(request: Request) -> list[Any]:
    """The examples as an earlier conversation, and then the question."""
    messages = []
    for asked, answer in request.examples:
        messages += [{"role": "user", "content": asked}, {"role": "assistant", "content": answer}]
    return [*messages, {"role": "user", "content": request.text.strip() or "(nothing)"}]


def client_options(sdk: ModuleType, service: Service, *, proxy: bool = True) -> dict[str, Any]:
    """The session does the retrying and `call` keeps the time, so the SDK does neither."""
    trust_env = proxy and not service.guarded
    return {
        "api_key": service.key,
        "base_url": service.url,
        "max_retries": 0,
        "timeout": sdk.Timeout(None, connect=CONNECT_SECONDS),
        "http_client": sdk.DefaultAsyncHttpxClient(
            trust_env=trust_env, verify=_tls(trust_env), **_for_an_organisation(sdk, service)
        ),
    }


@cache
def _tls(trust_env: bool) -> ssl.SSLContext:
    """Reading the trusted certificates takes far more processor time than the rest of a call."""
    return httpx2.create_ssl_context(trust_env=trust_env)


def _for_an_organisation(sdk: ModuleType, service: Service) -> dict[str, Any]:
    async def sign(request: httpx2.Request) -> None:
        """The SDKs add headers from the environment, which are the operator's secrets."""
        for name in set(request.headers) - set(PLAIN_HEADERS):
            del request.headers[name]
        if sdk.__name__ == "anthropic":
            request.headers["X-Api-Key"] = service.key
        else:
            request.headers["Authorization"] = f"Bearer {service.key}"

    if not service.own:
        return {}
    guard = {"transport": GuardedTransport(service.deadline)} if service.guarded else {}
    return {"event_hooks": {"request": [sign]}, "follow_redirects": False, **guard}


def call(
    sdk: ModuleType, service: Service, request: Asking, work: Coroutine[Any, Any, Result]
) -> Result:
    """Run one exchange. Stopping closes its connection, which tells the model to stop too."""
    try:
        return _wait(work, service, request.checkpoint)
    except sdk.APIStatusError as error:
        logger.warning("%s answered with status %s.", service.label, error.status_code)
        raise _refusal(service, request, error) from None
    except (sdk.APIConnectionError, CallFailed) as error:
        cause = error if isinstance(error, CallFailed) else error.__cause__
        if isinstance(cause, CallFailed):
            raise (TransientError if cause.retryable else EngineError)(cause.message) from None
        raise TransientError(
            f"{service.label} could not be reached. Check the connection, and try again."
        ) from None


def declined() -> EngineError:
    return EngineError("The model declined to answer. Try saying it in other words.")


def too_long() -> Overflow:
    return Overflow("That is more than the model can read at once. Try a shorter message.")


def unreadable(service: Service) -> BadReply:
    return BadReply(f"{service.label} sent something other than an answer. Check its address.")


def _wait(
    work: Coroutine[Any, Any, Result], service: Service, checkpoint: Callable[[], None]
) -> Result:
    deadline = time.monotonic() + service.deadline
    with asyncio.Runner() as runner:  # Leaving it cancels the task.
        loop = runner.get_loop()
        task = loop.create_task(work)
        # The loop runs in slices because Django refuses queries, so checkpoints, inside one.
        while not loop.run_until_complete(asyncio.wait([task], timeout=CHECK_SECONDS))[0]:
            checkpoint()
            if time.monotonic() > deadline:
                raise TransientError(f"{service.label} took too long to answer. Try again.")
        try:
            return task.result()
        except (ValueError, AttributeError, TypeError, IndexError) as error:
            # The SDKs pass on whatever came with status 200: a web page, or JSON of any shape.
            logger.warning("%s sent an unreadable reply: %s", service.label, type(error).__name__)
            raise unreadable(service) from None


def _refusal(service: Service, request: Asking, error: Any) -> EngineError:
    status, said, who = error.status_code, str(error.body).lower(), service.label
    if status == 402 or (status < 500 and any(sign in said for sign in NO_CREDIT)):
        return EngineError(
            f"{who} says that the account has no credit left. Add credit or raise its spending "
            "limit, and try again."
        )
    if status in (408, 409, 429) or status >= 500:
        return TransientError(
            f"{who} is busy or having trouble. Try again in a moment.",
            retry_after=_retry_after(error.response.headers),
        )
    if status == 413 or any(sign in said for sign in TOO_LONG):
        return too_long()
    if status in (401, 403) and service.own:
        return EngineError(f"{who} did not accept your organisation’s key. {IN_SETTINGS}")
    if status == 404 and service.own:
        or_address = ", or its address is wrong" if service.guarded else ""
        return EngineError(
            f"{who} has no model called “{request.model}”{or_address}. {IN_SETTINGS}"
        )
    if status in (401, 403) and service.key_setting:
        return EngineError(
            f"{who} did not accept the key. Check {service.key_setting}, and restart Sayso."
        )
    if status == 404:
        return EngineError(
            f"{who} has no model called “{request.model}”. Check SAYSO_STRONG_MODEL and "
            "SAYSO_FAST_MODEL, restart Sayso, and start a new design."
        )
    return Unsupported(
        f"{who} refused the request (status {status}). Check that “{request.model}” supports "
        "structured output."
    )


def _retry_after(headers: Mapping[str, str]) -> float | None:
    value = headers.get("retry-after", "")
    try:
        if "retry-after-ms" in headers:
            seconds = float(headers["retry-after-ms"]) / 1000
        elif value[:1].isalpha():
            seconds = parsedate_to_datetime(value).timestamp() - time.time()
        else:
            seconds = float(value)
    except ValueError:
        return None
    return seconds if seconds > 0 else None
