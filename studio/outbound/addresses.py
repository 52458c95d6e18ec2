"""Which addresses the server may call on someone's behalf."""

import socket
from collections.abc import Iterable
from contextlib import suppress
from ipaddress import IPv4Address, IPv6Address, ip_address, ip_network

import httpx2
from django.conf import settings

from studio.errors import Invalid
from studio.text import clean_text, quoted

Address = IPv4Address | IPv6Address

MAX_URL = 2_000
GLOBAL_IPV6 = ip_network("2000::/3")
# An address here stands for the IPv4 one at its end.
CARRYING_IPV4 = (ip_network("::ffff:0:0/96"), ip_network("64:ff9b::/96"))
# Python calls these global, or did so until lately. They are relays and hosts' own services.
NOT_PUBLIC = tuple(
    map(ip_network, ("192.0.0.0/24", "192.88.99.0/24", "168.63.129.16", "2001::/23", "2002::/16"))
)


def check_url(text: str) -> str:
    """What can be known without looking the name up. Return the address, tidied."""
    text = clean_text(text, what="The web address", limit=MAX_URL)
    try:
        url = httpx2.URL(text)
        host = url.host
    except (httpx2.InvalidURL, ValueError):
        raise Invalid(f"{quoted(text)} is not a web address.") from None
    if url.scheme not in ("http", "https") or not host:
        raise Invalid(f"{quoted(text)} must start with https:// or http:// and name a server.")
    if "%" in host or not 0 < (url.port if url.port is not None else 1) < 2**16:
        raise Invalid(f"{quoted(text)} is not a web address.")
    if url.userinfo:
        raise Invalid("A web address cannot hold a user name or a password.")
    with suppress(ValueError):
        check_addresses(host, [ip_address(host)])
    return text


def check_addresses(host: str, addresses: Iterable[Address]) -> None:
    """Every one must be allowed: a name with a private address among public ones is a trick."""
    if not all(map(is_allowed, addresses)):
        raise Invalid(
            f"{quoted(host)} is on a private network, which this server does not call. "
            "Whoever runs it can allow that with SAYSO_ALLOWED_NETWORKS."
        )


def is_allowed(address: Address) -> bool:
    if any(address in network for network in CARRYING_IPV4):
        address = IPv4Address(int(address) & 0xFFFFFFFF)
    allowed = settings.OUTBOUND_ALLOWED_NETWORKS
    if any(address in ip_network(network.strip(), strict=False) for network in allowed):
        return True
    if address.is_multicast or any(address in network for network in NOT_PUBLIC):
        return False
    return address.is_global and (address.version == 4 or address in GLOBAL_IPV6)


def resolve(host: str) -> list[Address]:
    found = socket.getaddrinfo(host, None, type=socket.SOCK_STREAM)
    return list(dict.fromkeys(ip_address(place[0]) for *_, place in found))
