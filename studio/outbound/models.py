import uuid

from django.db import models
from django.utils import timezone

from studio.accounts.models import Owned


class Status(models.TextChoices):
    WAITING = "waiting"
    SENT = "sent"
    FAILED = "failed"


class Kind(models.TextChoices):
    WEBHOOK = "webhook"
    EMAIL = "email"


class Delivery(Owned):
    """A message in the outbox. Once it is sent, what it said is cleared."""

    id = models.UUIDField(primary_key=True, default=uuid.uuid4, editable=False)
    kind = models.CharField(max_length=10, choices=Kind)
    address = models.TextField(help_text="A web address, or email addresses one to a line.")
    subject = models.TextField(blank=True)
    body = models.TextField(blank=True)
    sealed_secret = models.TextField(blank=True)
    about = models.CharField(
        max_length=200, blank=True, db_index=True, help_text="A path by which its sender finds it."
    )
    status = models.CharField(max_length=10, choices=Status, default=Status.WAITING)
    attempts = models.PositiveIntegerField(default=0)
    problem = models.TextField(blank=True, help_text="Why the last attempt failed.")
    due_at = models.DateTimeField(default=timezone.now)
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        indexes = [
            models.Index(
                fields=["due_at"], condition=models.Q(status="waiting"), name="deliveries_due"
            )
        ]

    def __str__(self) -> str:
        return f"{self.kind} {self.pk}: {self.status}"
