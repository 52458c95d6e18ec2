from django.db import models

from builder.agents.runtime.models import Activation, Conversation
from builder.records.models import StoredTable
from studio.accounts.models import Owned


class Receipt(Owned):
    """A record that a conversation has created, so that the same call creates no second one."""

    conversation = models.ForeignKey(Conversation, on_delete=models.CASCADE, related_name="+")
    digest = models.CharField(max_length=64)
    record_id = models.BigIntegerField()

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["conversation", "digest"], name="one_receipt_per_call")
        ]

    def __str__(self) -> str:
        return f"Record {self.record_id}"


class Listener(Owned):
    """An active background agent that a table's records start."""

    activation = models.OneToOneField(Activation, on_delete=models.CASCADE, related_name="listener")
    table = models.ForeignKey(StoredTable, on_delete=models.CASCADE, related_name="+")
    event = models.JSONField(help_text="A `RecordEvent`.")

    def __str__(self) -> str:
        return f"Listener on table {self.table_id}"


class WaitingRecord(Owned):
    """A record that an agent has yet to run on. It is saved with the write, and holds no values."""

    listener = models.ForeignKey(Listener, on_delete=models.CASCADE, related_name="waiting")
    record_id = models.BigIntegerField()
    event = models.CharField(max_length=10)
    causes = models.JSONField(default=list, help_text="The agents whose writes led to this one.")

    class Meta:
        ordering = ["pk"]
        constraints = [
            models.UniqueConstraint(fields=["listener", "record_id"], name="a_record_waits_once")
        ]

    def __str__(self) -> str:
        return f"Record {self.record_id}, {self.event}"
