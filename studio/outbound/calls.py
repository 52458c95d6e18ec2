"""One HTTP call to an address that a user gave.

The name is looked up once, and the address that was checked is the one connected to. Redirects are
returned, not followed, and no proxy is taken from the environment.
"""

import asyncio
from collections.abc import Callable, Mapping
from dataclasses import dataclass

import httpx2

from studio.errors import Invalid
from studio.outbound import addresses
from studio.outbound.addresses import Address
from studio.text import quoted

SECONDS = 10
MAX_BYTES = 1_000_000
PASSED_ON = ("content-type", "retry-after", "retry-after-ms")


class CallFailed(Exception):
    """The message names the host but never the whole address, which may be a secret."""

    def __init__(self, message: str, retryable: bool) -> None:
        super().__init__(message)
        self.message, self.retryable = message, retryable


@dataclass(frozen=True)
class Reply:
    status: int
    headers: Mapping[str, str]
    body: bytes


def call(
    method: str,
    url: str,
    *,
    headers: Mapping[str, str] | None = None,
    body: bytes = b"",
    seconds: float = SECONDS,
    max_bytes: int | None = MAX_BYTES,
    resolve: Callable[[str], list[Address]] = addresses.resolve,
    transport: httpx2.AsyncBaseTransport | None = None,
) -> Reply:
    """Any status is a reply. With `max_bytes` None, its body is not read."""
    target, found = _checked(url, resolve)
    host = quoted(target.host)
    try:
        requests = [_request(method, target, each, headers or {}, body) for each in found]
        # Asynchronous only for this: one limit on the whole call, however slowly bytes drip in.
        sending = _send(requests, seconds, max_bytes, transport)
        return asyncio.run(asyncio.wait_for(sending, seconds))
    except (TimeoutError, httpx2.TimeoutException):
        raise CallFailed(f"{host} did not answer within {seconds:g} seconds.", True) from None
    except (httpx2.LocalProtocolError, UnicodeError):
        raise CallFailed("A header holds characters that cannot be sent.", False) from None
    except httpx2.ConnectError as error:
        is_trust = "CERTIFICATE_VERIFY_FAILED" in str(error)
        why = "has a certificate that is not trusted" if is_trust else "could not be reached"
        raise CallFailed(f"{host} {why}.", True) from None
    except (httpx2.HTTPError, httpx2.InvalidURL):
        raise CallFailed(f"{host} broke off, or did not answer in HTTP.", True) from None


class GuardedTransport(httpx2.AsyncBaseTransport):
    """The same rules, for a library that makes its own requests. Raises `CallFailed` too."""

    def __init__(self, seconds: float) -> None:
        self.seconds = seconds

    async def handle_async_request(self, request: httpx2.Request) -> httpx2.Response:
        target, found = await asyncio.to_thread(_checked, str(request.url), addresses.resolve)
        body = await request.aread()
        requests = [_request(request.method, target, each, request.headers, body) for each in found]
        reply = await _send(requests, self.seconds, MAX_BYTES, None)
        # Without the other headers, the library neither follows a redirect nor unpacks the body.
        kept = {name: reply.headers[name] for name in PASSED_ON if name in reply.headers}
        return httpx2.Response(reply.status, headers=kept, content=reply.body)


def _checked(url: str, resolve: Callable[[str], list[Address]]) -> tuple[httpx2.URL, list[Address]]:
    try:
        target = httpx2.URL(addresses.check_url(url))
        found = resolve(target.raw_host.decode())
        addresses.check_addresses(target.host, found)
    except Invalid as refusal:
        raise CallFailed(refusal.message, False) from None
    except (OSError, UnicodeError):
        found = []
    if not found:
        raise CallFailed(f"No server called {quoted(target.host)} was found.", True)
    return target, found


def _request(
    method: str, url: httpx2.URL, address: Address, given: Mapping[str, str], body: bytes
) -> httpx2.Request:
    headers = httpx2.Headers({"User-Agent": "Sayso"})
    headers.update(given)
    # Nothing is unpacked, so the cap on a reply's size is a cap on memory.
    headers.update({"Host": url.netloc.decode(), "Accept-Encoding": "identity"})
    return httpx2.Request(
        method,
        url.copy_with(host=str(address)),
        headers=headers,
        content=body,
        extensions={"sni_hostname": url.raw_host.decode()},  # The certificate must name it too.
    )


async def _send(
    requests: list[httpx2.Request],
    seconds: float,
    max_bytes: int | None,
    transport: httpx2.AsyncBaseTransport | None,
) -> Reply:
    """To the first of a host's addresses that takes the connection."""
    timeout = httpx2.Timeout(seconds, connect=seconds / min(len(requests), 2))
    async with transport or httpx2.AsyncHTTPTransport() as sender:
        for request in requests:
            request.extensions["timeout"] = timeout.as_dict()
            try:
                response = await sender.handle_async_request(request)
                break
            except (httpx2.ConnectError, httpx2.ConnectTimeout):
                if request is requests[-1]:
                    raise
        try:
            body = b"" if max_bytes is None else await _read(response, max_bytes)
        finally:
            await response.aclose()
    return Reply(response.status_code, dict(response.headers), body)


async def _read(response: httpx2.Response, max_bytes: int) -> bytes:
    assert isinstance(response.stream, httpx2.AsyncByteStream)
    body = bytearray()
    async for chunk in response.stream:
        body += chunk
        if len(body) > max_bytes:
            raise CallFailed(f"The answer is larger than the limit of {max_bytes:,} bytes.", False)
    return bytes(body)
