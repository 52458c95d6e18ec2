"""Which proof an agent takes, and whether this server's address allows it."""

from dataclasses import dataclass
from ipaddress import ip_address
from urllib.parse import urlsplit

from builder.agents.shapes.capabilities import Identity
from builder.agents.shapes.config import Config
from studio.errors import Conflict

PROOFS = {"passkey": "passkeys", "signed_token": "signed tokens"}


@dataclass(frozen=True)
class Site:
    """Where the visitor reaches this server. A passkey is bound to its host name."""

    origin: str

    @property
    def host(self) -> str:
        return urlsplit(self.origin).hostname or ""

    @property
    def is_local(self) -> bool:
        return self.host in ("localhost", "127.0.0.1", "::1") or self.host.endswith(".localhost")

    @property
    def passkey_obstacle(self) -> str:
        """Why a browser would refuse a passkey here, if it would."""
        if _is_numeric(self.host):
            example = ", such as localhost" if self.is_local else ""
            return f"Passkeys need a host name{example}, and do not work at {self.host}."
        if not (self.is_local or self.origin.startswith("https://")):
            return "Passkeys need an address that starts with https://."
        return ""


def require_method(config: Config, method: str) -> Identity:
    identity = config.capabilities.identity
    if identity is None or identity.method != method:
        raise Conflict(f"This agent does not take {PROOFS[method]}.", code="other_method")
    return identity


def _is_numeric(host: str) -> bool:
    try:
        ip_address(host)
    except ValueError:
        return False
    return True
