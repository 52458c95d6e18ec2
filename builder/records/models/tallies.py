from django.db import models

from builder.records.models.structure import StoredField
from studio.accounts.models import Owned


class KeptTally(Owned):
    """The running totals behind one record's roll-up: see `formulas.tallies`."""

    field = models.ForeignKey(
        StoredField, on_delete=models.CASCADE, related_name="+", db_index=False
    )
    record_id = models.BigIntegerField()
    basis = models.TextField()
    states = models.JSONField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["field", "record_id"], name="one_tally")]

    def __str__(self) -> str:
        return f"{self.field} of record {self.record_id}"
