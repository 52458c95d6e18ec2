from django.db import models

from builder.records.limits import MAX_NAME
from builder.records.models.structure import StoredTable
from studio.accounts.models import Member, Owned
from studio.references.models import Upload


class Event(models.TextChoices):
    CREATED = "created"
    UPDATED = "updated"
    DELETED = "deleted"
    RESTORED = "restored"


class Change(Owned):
    """One write to one record. `before` and `after` hold the API's values, by field id."""

    table = models.ForeignKey(
        StoredTable, on_delete=models.CASCADE, related_name="+", db_index=False
    )
    record_id = models.BigIntegerField()
    event = models.CharField(max_length=10, choices=Event)
    actor = models.ForeignKey(Member, null=True, on_delete=models.SET_NULL, related_name="+")
    rule_name = models.CharField(max_length=MAX_NAME, blank=True)
    origin = models.TextField(
        blank=True, db_default="", help_text="Where it came from, if no member made it."
    )
    before = models.JSONField(default=dict)
    after = models.JSONField(default=dict)
    at = models.DateTimeField(auto_now_add=True)

    class Meta:
        indexes = [models.Index(fields=["table", "record_id"], name="changes_of_a_record")]

    def __str__(self) -> str:
        return f"Record {self.record_id} {self.event}"


class Attachment(Owned):
    """A file that a record holds, or that its history names. It is kept as long as the record."""

    table = models.ForeignKey(
        StoredTable, on_delete=models.CASCADE, related_name="+", db_index=False
    )
    record_id = models.BigIntegerField()
    upload = models.ForeignKey(Upload, on_delete=models.CASCADE, related_name="+")

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["table", "record_id", "upload"], name="attached_once")
        ]

    def __str__(self) -> str:
        return f"{self.upload} on record {self.record_id}"


class TrashedRecord(Owned):
    """A deleted record. It has left its table, so no read of the table pays for the trash."""

    table = models.ForeignKey(
        StoredTable, on_delete=models.CASCADE, related_name="+", db_index=False
    )
    record_id = models.BigIntegerField()
    title = models.TextField()
    values = models.JSONField(help_text="As the API writes them, by field id.")
    links = models.JSONField(default=dict, help_text="The ids that linked to it, by field id.")
    sample = models.BooleanField(default=False)
    owner_id = models.BigIntegerField(null=True)
    created_at = models.DateTimeField()
    deletion = models.UUIDField(db_index=True, help_text="Shared by those deleted together.")
    actor = models.ForeignKey(Member, null=True, on_delete=models.SET_NULL, related_name="+")
    deleted_at = models.DateTimeField(auto_now_add=True, db_index=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["table", "record_id"], name="trashed_once")]

    def __str__(self) -> str:
        return self.title
