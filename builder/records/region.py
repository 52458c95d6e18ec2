from __future__ import annotations

from dataclasses import dataclass
from datetime import date
from typing import TYPE_CHECKING
from zoneinfo import ZoneInfo

from django.utils import timezone

if TYPE_CHECKING:
    from studio.accounts.models import Organisation


@dataclass(frozen=True)
class Region:
    """How an organisation reads and writes times, numbers and money."""

    time_zone: str = "UTC"
    locale: str = "en_US"
    currency: str = "USD"

    @classmethod
    def of(cls, organisation: Organisation) -> Region:
        return cls(organisation.time_zone, organisation.locale, organisation.currency)

    @property
    def zone(self) -> ZoneInfo:
        return ZoneInfo(self.time_zone)

    def today(self) -> date:
        return timezone.localdate(timezone=self.zone)
