"""Counting each model call against its organisation, and stopping at its cap."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from django.db import DatabaseError, connection

from studio.accounts import usage
from studio.accounts.models import Organisation
from studio.accounts.tenancy import acting_for
from studio.engines.errors import EngineError
from studio.engines.seam import Reply

logger = logging.getLogger(__name__)

MOST_TOKENS = 10_000_000  # In one call. An organisation's own server may report anything.


@dataclass(frozen=True)
class Meter:
    organisation: Organisation
    own_key: bool

    def allow(self) -> None:
        """The caps are read afresh, so that a change reaches work that is under way."""
        with self._briefly():
            current = Organisation.objects.get(pk=self.organisation.pk)
            if reason := usage.reason_to_stop(current, own_key=self.own_key):
                raise EngineError(reason)

    def record(self, reply: Reply) -> None:
        try:
            with self._briefly():
                usage.record(
                    self.organisation,
                    own_key=self.own_key,
                    input_tokens=_plausible(reply.input_tokens),
                    output_tokens=_plausible(reply.output_tokens),
                )
        except DatabaseError:  # The answer is paid for, so it is not thrown away.
            logger.exception(
                "A model call of organisation %s went uncounted.", self.organisation.pk
            )

    @contextmanager
    def _briefly(self) -> Iterator[None]:
        try:
            with acting_for(self.organisation):
                yield
        finally:
            if not connection.in_atomic_block:
                connection.close()  # Back to the pool, not idle through a model call.


def _plausible(tokens: int) -> int:
    return min(max(tokens, 0), MOST_TOKENS)
