from __future__ import annotations

import uuid
from functools import cached_property

from django.db import models

from builder.agents.demos.preview.stage import Stage
from builder.agents.demos.shapes import Project
from builder.agents.design.state import State
from builder.agents.models import Agent
from builder.agents.runtime.models import Conversation, Job
from studio.accounts.models import Owned, User
from studio.conversations.models import Design


class Demo(Owned):
    """Once it is built, it outlives the conversation that designed it."""

    id = models.UUIDField(primary_key=True, default=uuid.uuid4, editable=False)
    design = models.OneToOneField(Design, null=True, on_delete=models.SET_NULL, related_name="demo")
    creator = models.ForeignKey(User, null=True, on_delete=models.SET_NULL, related_name="+")
    content = models.JSONField(default=dict, help_text="The project, as it was last built.")
    revision = models.PositiveIntegerField(default=0, help_text="Of the overview that was built.")
    handed_off_at = models.DateTimeField(null=True, help_text="When it was first opened.")
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ["-created_at"]

    def __str__(self) -> str:
        return str(self.content.get("title", "New demo"))

    @cached_property
    def project(self) -> Project:
        return Project.model_validate(self.content)

    def agents(self) -> dict[str, Agent]:
        """By key. One that was deleted, or has left the project, is not among them."""
        found = self.components.filter(key__in=self.project.names).select_related("agent")
        return {each.key: each.agent for each in found}

    def revisions(self) -> dict[str, dict[str, str | int]]:
        return {
            key: {"agent_id": str(agent.pk), "revision": agent.revision}
            for key, agent in self.agents().items()
        }


class Component(Owned):
    demo = models.ForeignKey(Demo, on_delete=models.CASCADE, related_name="components")
    key = models.CharField(max_length=64)
    agent = models.OneToOneField(Agent, on_delete=models.CASCADE, related_name="+")
    memory = models.JSONField(default=dict, help_text="What its last build made, and the receipt.")

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["demo", "key"], name="one_component_per_key")
        ]

    def __str__(self) -> str:
        return self.key

    @property
    def state(self) -> State:
        return State.model_validate(self.memory)


class Preview(Job):
    """One member's play of a demo. It stays on the project and the drafts that it began with.

    As a job it is the making of the next reply.
    """

    demo = models.ForeignKey(Demo, on_delete=models.CASCADE, related_name="previews")
    user = models.ForeignKey(User, on_delete=models.CASCADE, related_name="+")
    content = models.JSONField(help_text="The project.")
    revisions = models.JSONField(help_text="Each component's agent and revision, by key.")
    errand = models.CharField(max_length=10, default=Conversation.Errand.REPLY.value)
    stored_stage = models.JSONField(default=dict)

    class Meta:
        ordering = ["-created_at"]

    def __str__(self) -> str:
        return f"Preview {self.pk}"

    @cached_property
    def project(self) -> Project:
        return Project.model_validate(self.content)

    @property
    def stage(self) -> Stage:
        return Stage.model_validate(self.stored_stage)


class Observation(Owned):
    """What a person saw at one step of the journey."""

    demo = models.ForeignKey(Demo, on_delete=models.CASCADE, related_name="observations")
    step = models.CharField(max_length=100)
    works = models.BooleanField()
    note = models.TextField(blank=True)
    revisions = models.JSONField(help_text="Those of the preview that they played.")
    author = models.ForeignKey(User, null=True, on_delete=models.SET_NULL, related_name="+")
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ["-pk"]

    def __str__(self) -> str:
        return f"{self.step}: {'works' if self.works else 'does not work'}"
