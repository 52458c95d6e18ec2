"""What can go wrong with a model. Messages are ours and fit to show; a provider's never are."""


class EngineError(Exception):
    """A permanent failure: asking again will not help."""


class TransientError(EngineError):
    """Busy, rate-limited or unreachable: worth asking again."""

    def __init__(self, message: str, *, retry_after: float | None = None) -> None:
        super().__init__(message)
        self.retry_after = retry_after


class BadReply(EngineError):
    """The model answered, but not with what was asked for."""


class Overflow(BadReply):
    """The reply was cut off, or the prompt did not fit. Ask for less."""
