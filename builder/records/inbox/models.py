import secrets

from django.db import models
from django.utils import timezone

from builder.records.models import StoredTable, Workspace
from studio.accounts.models import Owned


def new_token() -> str:
    return secrets.token_urlsafe(24)


class Inbox(Owned):
    """A workspace's address for messages. Its settings outlast switching it off."""

    workspace = models.OneToOneField(Workspace, on_delete=models.CASCADE, related_name="+")
    enabled = models.BooleanField(default=False)
    table = models.ForeignKey(StoredTable, null=True, on_delete=models.SET_NULL, related_name="+")
    field_ids = models.JSONField(default=dict, help_text="By their names in `fields.FILLED`.")
    token = models.CharField(max_length=32, unique=True, default=new_token)
    verify_token = models.CharField(max_length=32, default=new_token)
    sealed_app_secret = models.TextField(blank=True)
    sealed_instagram_secret = models.TextField(blank=True)
    sealed_signing_secret = models.TextField(blank=True)

    def __str__(self) -> str:
        return f"The inbox of {self.workspace_id}"


class Message(Owned):
    """What someone wrote. It is kept as long as their contact, or waits until it can have one."""

    inbox = models.ForeignKey(Inbox, on_delete=models.CASCADE, related_name="messages")
    table = models.ForeignKey(
        StoredTable, null=True, on_delete=models.CASCADE, related_name="+", db_index=False
    )
    record_id = models.BigIntegerField(null=True)
    source = models.TextField()
    provider_id = models.TextField(db_index=True)
    alias = models.TextField(blank=True, db_index=True, help_text="The sender's other id.")
    name = models.TextField(blank=True)
    phone = models.TextField(blank=True)
    email = models.TextField(blank=True)
    account = models.TextField(blank=True, help_text="The number or page that they wrote to.")
    text = models.TextField(blank=True)
    sent_at = models.DateTimeField()
    problem = models.TextField(blank=True, help_text="Why it has no contact yet.")

    class Meta:
        indexes = [
            models.Index(fields=["table", "record_id", "sent_at"], name="messages_of_a_contact")
        ]

    def __str__(self) -> str:
        return f"Message {self.pk}"


class Receipt(Owned):
    """That a message has arrived before. It outlives an erased contact, and so is only a hash."""

    digest = models.CharField(max_length=64, unique=True)
    at = models.DateTimeField(default=timezone.now, db_index=True)

    def __str__(self) -> str:
        return self.digest


class Outcome(models.TextChoices):
    SAVED = "saved"
    WAITING = "waiting"
    IGNORED = "ignored"
    VERIFIED = "verified"
    REFUSED = "refused"


class Arrival(Owned):
    """A line in the log of deliveries. It holds nothing about a sender, so none needs erasing."""

    inbox = models.ForeignKey(Inbox, on_delete=models.CASCADE, related_name="arrivals")
    format = models.CharField(max_length=10)
    outcome = models.CharField(max_length=10, choices=Outcome)
    detail = models.TextField()
    times = models.PositiveIntegerField(default=1)
    at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return self.detail
