"""Refusals: the errors that actions raise, and that pages and the API both show as they are."""

from typing import Any


class Refusal(Exception):
    """Nothing was changed. The message names the cause, in words meant for the person."""

    status = 400
    code = "invalid"

    def __init__(self, message: str, *, code: str | None = None, details: Any = None) -> None:
        super().__init__(message)
        self.message = message
        self.code = code or self.code
        self.details = details


class Invalid(Refusal):
    pass


class Forbidden(Refusal):
    status = 403
    code = "forbidden"


class NotFound(Refusal):
    """Missing, or someone else's: the two look the same."""

    status = 404
    code = "not_found"


class Conflict(Refusal):
    status = 409
    code = "conflict"


class TooLarge(Refusal):
    status = 413
    code = "too_large"
