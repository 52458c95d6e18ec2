from __future__ import annotations

import uuid
from functools import cached_property
from typing import Any

from django.db import models

from builder.agents.shapes.base import AGENT_TYPES
from builder.agents.shapes.cases import Case
from builder.agents.shapes.config import Config
from builder.agents.shapes.tools import Tool
from studio.accounts.models import Owned, User
from studio.conversations.models import Design


class Agent(Owned):
    """Belongs to the organisation, and outlives the conversation that designed it."""

    id = models.UUIDField(primary_key=True, default=uuid.uuid4, editable=False)
    type = models.CharField(max_length=20, choices=[(each, each.title()) for each in AGENT_TYPES])
    name = models.CharField(max_length=200)
    description = models.TextField(blank=True)
    creator = models.ForeignKey(User, null=True, on_delete=models.SET_NULL, related_name="+")
    design = models.OneToOneField(
        Design, null=True, on_delete=models.SET_NULL, related_name="agent"
    )
    revision = models.PositiveIntegerField(default=1, help_text="Of its newest draft.")
    handed_off_at = models.DateTimeField(null=True, help_text="When its draft was first opened.")
    published = models.ForeignKey("Version", null=True, on_delete=models.SET_NULL, related_name="+")
    active = models.BooleanField(default=False, help_text="A background agent runs by itself.")
    created_at = models.DateTimeField(auto_now_add=True)
    updated_at = models.DateTimeField(auto_now=True)

    def __str__(self) -> str:
        return self.name

    @property
    def draft(self) -> Draft:
        return self.drafts.get(revision=self.revision)


class Draft(Owned):
    """One revision of an agent. A change adds a row; none is ever rewritten."""

    class Origin(models.TextChoices):
        BASELINE = "baseline", "Starting point"
        BUILD = "build", "Built from the design"
        ASSISTANT = "assistant", "Built by a connected assistant"
        EDITOR = "editor", "Edited"
        TEMPLATE = "template", "Installed from a template"
        FILE = "file", "Imported from a file"

    agent = models.ForeignKey(Agent, on_delete=models.CASCADE, related_name="drafts")
    revision = models.PositiveIntegerField()
    content = models.JSONField()
    origin = models.CharField(max_length=12, choices=Origin)
    note = models.CharField(max_length=200, blank=True)
    author = models.ForeignKey(User, null=True, on_delete=models.SET_NULL, related_name="+")
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ["-revision"]
        constraints = [
            models.UniqueConstraint(fields=["agent", "revision"], name="drafts_are_in_order")
        ]

    def __str__(self) -> str:
        return f"Revision {self.revision}"

    @cached_property
    def config(self) -> Config:
        return Config.model_validate(self.content)


class Version(Owned):
    """A draft as it was published."""

    agent = models.ForeignKey(Agent, on_delete=models.CASCADE, related_name="versions")
    number = models.PositiveIntegerField()
    draft_revision = models.PositiveIntegerField()
    content = models.JSONField()
    note = models.CharField(max_length=200, blank=True)
    author = models.ForeignKey(User, null=True, on_delete=models.SET_NULL, related_name="+")
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ["-number"]
        constraints = [
            models.UniqueConstraint(fields=["agent", "number"], name="agent_versions_are_in_order")
        ]

    def __str__(self) -> str:
        return f"Version {self.number}"

    def save(self, *args: Any, **kwargs: Any) -> None:
        if not self._state.adding:
            raise TypeError("A published version never changes. Publish another.")
        super().save(*args, **kwargs)

    @cached_property
    def config(self) -> Config:
        return Config.model_validate(self.content)


class SavedTest(Owned):
    agent = models.ForeignKey(Agent, on_delete=models.CASCADE, related_name="tests")
    key = models.CharField(max_length=64)
    content = models.JSONField()
    revision = models.PositiveIntegerField(default=1)
    fingerprint = models.CharField(
        max_length=64, blank=True, help_text="Of what a build last wrote; empty if a person did."
    )
    created_at = models.DateTimeField(auto_now_add=True)
    updated_at = models.DateTimeField(auto_now=True)

    class Meta:
        ordering = ["pk"]
        constraints = [models.UniqueConstraint(fields=["agent", "key"], name="one_test_per_key")]

    def __str__(self) -> str:
        return str(self.content["title"])

    @property
    def case(self) -> Case:
        return Case.model_validate(self.content)

    @property
    def by_hand(self) -> bool:
        """Whether a person wrote or changed it, so that no build may."""
        return self.fingerprint != self.case.digest()


class SavedTool(Owned):
    """A tool in the organisation's library, which any of its agents may use."""

    name = models.CharField(max_length=64)
    content = models.JSONField()
    revision = models.PositiveIntegerField(default=1)
    created_at = models.DateTimeField(auto_now_add=True)
    updated_at = models.DateTimeField(auto_now=True)

    class Meta:
        ordering = ["name"]
        constraints = [
            models.UniqueConstraint(fields=["organisation", "name"], name="one_saved_tool_per_name")
        ]

    def __str__(self) -> str:
        return self.name

    @property
    def tool(self) -> Tool:
        return Tool.model_validate(self.content)


class IdentitySetting(Owned):
    """How the organisation has its customers prove who they are. It outranks the default."""

    content = models.JSONField()

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["organisation"], name="one_identity_setting")
        ]

    def __str__(self) -> str:
        return str(self.content["method"])


class AssistantToken(Owned):
    """Lets an outside assistant work on one design. Only its hash is kept."""

    design = models.OneToOneField(Design, on_delete=models.CASCADE, related_name="assistant")
    digest = models.CharField(max_length=64, unique=True)
    last_characters = models.CharField(max_length=4)
    created_at = models.DateTimeField(auto_now_add=True)
    used_at = models.DateTimeField(null=True)

    def __str__(self) -> str:
        return f"…{self.last_characters}"
