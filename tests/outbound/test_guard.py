"""Nothing here opens a socket: names are looked up in a list, and the transport is a function."""

import asyncio
from ipaddress import ip_address

import httpx2
import pytest

from studio.errors import Invalid
from studio.outbound.addresses import check_url, is_allowed
from studio.outbound.calls import CallFailed, call

PUBLIC = "93.184.215.14"
NOT_PUBLIC = """
    0.0.0.0 10.1.2.3 100.64.0.1 127.0.0.2 169.254.1.1 172.16.0.1 192.0.0.170 192.168.1.1 198.18.0.1
    224.0.0.1 240.0.0.1 255.255.255.255 :: ::1 ::10.0.0.1 ::ffff:10.0.0.1 64:ff9b::a00:1 fc00::1
    fe80::1 fec0::1 ff0e::1 2002:a00:1:: 2001::1 2001:db8::1
"""


def attempt(url, found=(PUBLIC,), answer=None, **options):
    """What came of it, and the requests that reached the transport."""
    seen = []

    async def handle(request):
        seen.append(request)
        return await answer(request) if answer else httpx2.Response(200, content=b"ok")

    def resolve(host):
        return [ip_address(each) for each in found]

    try:
        transport = httpx2.MockTransport(handle)
        return call("POST", url, resolve=resolve, transport=transport, **options), seen
    except CallFailed as failure:
        return failure, seen


def test_only_public_addresses_are_allowed():
    assert [each for each in NOT_PUBLIC.split() if is_allowed(ip_address(each))] == []
    assert all(
        is_allowed(ip_address(each)) for each in (PUBLIC, f"::ffff:{PUBLIC}", "2606:4700::1")
    )


def test_the_operator_can_allow_some_networks(settings):
    settings.OUTBOUND_ALLOWED_NETWORKS = ["10.1.0.0/16", " ::1"]

    allowed = [each for each in NOT_PUBLIC.split() if is_allowed(ip_address(each))]

    assert allowed == ["10.1.2.3", "::1"]


@pytest.mark.parametrize(
    "url",
    [
        *("", "example.com", "ftp://example.com", "file:///notes", "http://", "http://[x"),
        *("http://a:b@example.com", "http://10.0.0.1", "http://[::1]/", "http://example.com:99999"),
        *("http://example.com/a\r\nb: c", "http://exa mple.com"),
    ],
)
def test_an_address_that_cannot_be_called_is_refused_when_it_is_given(url):
    with pytest.raises(Invalid):
        check_url(url)


def test_a_name_with_any_private_address_is_never_called():
    failure, seen = attempt("https://example.com/token", [PUBLIC, "10.0.0.1"])

    assert (seen, failure.retryable) == ([], False)
    assert "private network" in failure.message
    assert "token" not in failure.message


def test_the_address_that_was_checked_is_the_one_connected_to():
    reply, [request] = attempt("https://bücher.example:8443/a?b=1", headers={"host": "other"})

    assert str(request.url) == f"https://{PUBLIC}:8443/a?b=1"
    assert request.headers["Host"] == "xn--bcher-kva.example:8443"
    assert request.extensions["sni_hostname"] == "xn--bcher-kva.example"
    assert reply.body == b"ok"


def test_the_next_address_is_tried_when_one_takes_no_connection():
    async def answer(request):
        if ":" in request.url.host:
            raise httpx2.ConnectError("No route")
        return httpx2.Response(204)

    assert attempt("https://example.com", ["2606:4700::1", PUBLIC], answer)[0].status == 204


def test_a_redirect_is_not_followed():
    async def answer(request):
        return httpx2.Response(307, headers={"Location": "http://inside.example/"})

    reply, seen = attempt("https://example.com", answer=answer)

    assert (reply.status, len(seen)) == (307, 1)


@pytest.mark.parametrize(("pause", "said"), [(0, "larger than the limit"), (0.02, "within 0.2 s")])
def test_an_endless_answer_is_given_up(pause, said):
    async def drip():
        while True:
            await asyncio.sleep(pause)
            yield b"x" * 100

    async def answer(request):
        return httpx2.Response(200, content=drip())

    failure, _ = attempt("https://example.com", answer=answer, seconds=0.2, max_bytes=2_000)

    assert said in failure.message
