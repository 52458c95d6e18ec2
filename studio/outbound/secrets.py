"""Secrets at rest, encrypted with a key that is derived from SECRET_KEY."""

from base64 import urlsafe_b64encode

from cryptography.fernet import Fernet, InvalidToken, MultiFernet
from cryptography.hazmat.primitives.hashes import SHA256
from cryptography.hazmat.primitives.kdf.hkdf import HKDF
from django.conf import settings
from django.utils.encoding import force_bytes

from studio.errors import Conflict


class Unreadable(Conflict):
    code = "unreadable_secret"


def seal(text: str) -> str:
    return _cipher().encrypt(text.encode()).decode()


def unseal(sealed: str) -> str:
    try:
        return _cipher().decrypt(sealed.encode()).decode()
    except InvalidToken:
        raise Unreadable(
            "A saved secret cannot be read, as the server’s own key has changed. Set it again."
        ) from None


def _cipher() -> MultiFernet:
    return MultiFernet(map(_fernet, [settings.SECRET_KEY, *settings.SECRET_KEY_FALLBACKS]))


def _fernet(secret_key: str | bytes) -> Fernet:
    key = HKDF(SHA256(), 32, salt=None, info=b"studio.outbound").derive(force_bytes(secret_key))
    return Fernet(urlsafe_b64encode(key))
