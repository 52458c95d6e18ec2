from django.db import models

from studio.accounts.models import Owned


class Count(models.Model):
    """How much of one rate limit is used. In the database, it holds for every process."""

    key = models.CharField(max_length=64, unique=True)
    used = models.PositiveIntegerField(default=0)
    resets_at = models.DateTimeField(db_index=True)

    class Meta:
        abstract = True

    def __str__(self) -> str:
        return f"{self.used} until {self.resets_at}"


class Tally(Owned, Count):
    pass


class ServerTally(Count):
    """For what is done outside any organisation, such as asking for a new password."""
