"""Rate limits on what an agent's visitors can do."""

from dataclasses import dataclass

from django.db import transaction

from builder.agents.publishing.models import Publication
from studio.limits.rates import Limit, spend

CONVERSATIONS = Limit(20, "new conversations", "an hour")
QUICK_MESSAGES = Limit(20, "messages", "a minute")
MESSAGES = Limit(200, "messages", "an hour")
PROOFS = Limit(60, "identity checks", "an hour")
CODES = Limit(5, "emailed codes", "an hour")
CODES_TO_ADDRESS = Limit(3, "emailed codes", "an hour", "each email address")
CODES_OF_AGENT = Limit(100, "emailed codes", "an hour", "this agent")
FIXED = (CONVERSATIONS, QUICK_MESSAGES, MESSAGES, PROOFS, CODES, CODES_TO_ADDRESS, CODES_OF_AGENT)


@dataclass(frozen=True)
class Allowance:
    """What one visitor may do with one agent. Each method counts a use, or raises `TooMany`."""

    publication: Publication
    address: str

    def conversation(self) -> None:
        most = self.publication.conversations_an_hour
        self._spend(CONVERSATIONS, Limit(most, "new conversations", "an hour", "this agent"))

    def message(self) -> None:
        most = self.publication.messages_an_hour
        self._spend(QUICK_MESSAGES, MESSAGES, Limit(most, "messages", "an hour", "this agent"))

    def proof(self) -> None:
        self._spend(PROOFS)

    @transaction.atomic
    def code(self, email: str) -> None:
        self._spend(CODES, CODES_OF_AGENT)
        spend(CODES_TO_ADDRESS, email)

    @transaction.atomic
    def _spend(self, *limits: Limit) -> None:
        """All or none: a visitor who is refused takes nothing from the others."""
        for limit in limits:
            visitor = self.address if limit.whose == "each visitor" else ""
            spend(limit, f"{self.publication.pk} {visitor}")
