import secrets

from django.db import models
from django.urls import reverse

from builder.agents.models import Agent
from builder.agents.runtime.models import Conversation
from studio.accounts.models import Owned

PUBLIC_TYPES = ("chat", "voice", "translation")
PUBLISHED_TYPES = (*PUBLIC_TYPES, "copilot")  # A copilot's suggestions are for members.


def new_token() -> str:
    return secrets.token_urlsafe(16)


class Publication(Owned):
    """An agent's public address and its settings. They outlast any version, and a withdrawal."""

    agent = models.OneToOneField(Agent, on_delete=models.CASCADE, related_name="publication")
    token = models.CharField(max_length=32, unique=True, default=new_token)
    sites = models.JSONField(default=list, help_text="Which may embed it. Empty: any.")
    conversations_an_hour = models.PositiveIntegerField(default=200)
    messages_an_hour = models.PositiveIntegerField(default=2_000)
    webhook_url = models.TextField(blank=True)
    sealed_webhook_secret = models.TextField(blank=True)
    origin = models.TextField(blank=True, help_text="This server, for the webhook's links.")

    class Meta:
        verbose_name = "public agent"

    def __str__(self) -> str:
        return str(self.agent)

    def get_absolute_url(self) -> str:
        return reverse("public-chat", args=[self.token])


class Visit(Owned):
    """A visitor's hold on their conversation. Only the hash of their key is kept."""

    conversation = models.OneToOneField(
        Conversation, on_delete=models.CASCADE, related_name="visit"
    )
    digest = models.CharField(max_length=64)
    contact = models.CharField(max_length=200, blank=True, help_text="Left after a handover.")

    def __str__(self) -> str:
        return f"Visit {self.pk}"
