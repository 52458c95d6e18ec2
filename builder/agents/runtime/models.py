from __future__ import annotations

import uuid
from collections import Counter

from django.db import models
from django.urls import reverse

from builder.agents.models import Agent, Draft, Version
from builder.agents.runtime.dialogue.state import Said, State
from builder.agents.shapes.config import Config
from studio.accounts.models import Owned, User

VERDICTS = ("passed", "failed", "inconclusive")


class JobStatus(models.TextChoices):
    QUEUED = "queued"
    RUNNING = "running"
    DONE = "done"
    FAILED = "failed"
    CANCELLED = "cancelled"


LIVE = (JobStatus.QUEUED, JobStatus.RUNNING)


class Job(Owned):
    """Work that one worker at a time may do, and that outlives a worker."""

    id = models.UUIDField(primary_key=True, default=uuid.uuid4, editable=False)
    status = models.CharField(max_length=10, choices=JobStatus, default=JobStatus.DONE)
    error = models.TextField(blank=True)
    lease = models.UUIDField(null=True)
    check_at = models.DateTimeField(null=True, db_index=True, help_text="When to ask after it.")
    attempts = models.PositiveSmallIntegerField(default=0)
    created_at = models.DateTimeField(auto_now_add=True)
    finished_at = models.DateTimeField(null=True)

    class Meta:
        abstract = True

    @property
    def is_live(self) -> bool:
        return self.status in LIVE


class Conversation(Job):
    """It stays on the draft revision or published version that it began with.

    As a job it is the making of the next reply.
    """

    class Errand(models.TextChoices):
        REPLY = "reply"
        RESUME = "resume"
        WRAP_UP = "wrap_up"

    agent = models.ForeignKey(Agent, on_delete=models.CASCADE, related_name="conversations")
    draft = models.ForeignKey(Draft, null=True, on_delete=models.CASCADE, related_name="+")
    version = models.ForeignKey(Version, null=True, on_delete=models.CASCADE, related_name="+")
    user = models.ForeignKey(
        User, null=True, on_delete=models.SET_NULL, related_name="+", help_text="Who is trying it."
    )
    live = models.BooleanField(default=False, help_text="Connected tools may change things.")
    errand = models.CharField(max_length=10, choices=Errand, default=Errand.REPLY)
    stored_state = models.JSONField(default=dict)

    class Meta:
        ordering = ["-created_at"]
        constraints = [
            models.CheckConstraint(
                condition=models.Q(draft=None) ^ models.Q(version=None),
                name="conversation_on_draft_or_version",
            )
        ]

    def __str__(self) -> str:
        return f"Conversation {self.pk}"

    @property
    def config(self) -> Config:
        source = self.draft or self.version
        assert source is not None
        return source.config

    @property
    def revision_number(self) -> int:
        return self.version.draft_revision if self.version else getattr(self.draft, "revision", 0)

    @property
    def type(self) -> str:
        return self.agent.type

    @property
    def state(self) -> State:
        return State.model_validate(self.stored_state)

    @property
    def working(self) -> bool:
        return self.is_live

    @property
    def verified(self) -> bool:
        return self.state.verified

    @property
    def needs_verification(self) -> bool:
        return bool(self.state.blocked) and not self.verified

    @property
    def ended(self) -> bool:
        return self.state.ended

    @property
    def escalated(self) -> bool:
        return self.state.escalated

    @property
    def summary(self) -> str:
        return self.state.summary

    def history(self) -> list[Said]:
        return [Said.model_validate(line, from_attributes=True) for line in self.lines.all()]


class Line(Owned):
    conversation = models.ForeignKey(Conversation, on_delete=models.CASCADE, related_name="lines")
    speaker = models.CharField(max_length=10)
    kind = models.CharField(max_length=12, default="message")
    text = models.TextField()
    specialist = models.CharField(max_length=200, blank=True)
    tool_calls = models.JSONField(default=list)
    components = models.JSONField(default=list)
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return f"{self.speaker}: {self.text[:60]}"


class TestRun(Job):
    __test__ = False  # For pytest, which goes by the name.

    agent = models.ForeignKey(Agent, on_delete=models.CASCADE, related_name="test_runs")
    revision = models.ForeignKey(Draft, on_delete=models.CASCADE, related_name="+")
    cases = models.JSONField(help_text="The tests as they were at the start: pairs of id and case.")
    repeat = models.PositiveSmallIntegerField(default=1)
    user = models.ForeignKey(User, null=True, on_delete=models.SET_NULL, related_name="+")

    class Meta:
        ordering = ["-created_at"]

    def __str__(self) -> str:
        return f"Test run {self.pk}"

    @property
    def total(self) -> int:
        return len(self.cases) * self.repeat

    @property
    def counts(self) -> dict[str, int]:
        counted = Counter(result.verdict for result in self.results.all())
        return {verdict: counted[verdict] for verdict in VERDICTS}


class TestResult(Owned):
    __test__ = False

    run = models.ForeignKey(TestRun, on_delete=models.CASCADE, related_name="results")
    test_id = models.BigIntegerField(help_text="The test may since have been changed or deleted.")
    title = models.CharField(max_length=200)
    attempt = models.PositiveSmallIntegerField(default=1)
    verdict = models.CharField(max_length=12, choices=[(each, each) for each in VERDICTS])
    checks = models.JSONField(default=list)
    transcript = models.JSONField(default=list)
    reached = models.JSONField(default=list, help_text="The keys of the procedures that it ran.")

    class Meta:
        ordering = ["pk"]
        constraints = [
            models.UniqueConstraint(fields=["run", "test_id", "attempt"], name="one_result_each")
        ]

    def __str__(self) -> str:
        return f"{self.title}: {self.verdict}"

    @property
    def failed_checks(self) -> list[str]:
        return [check["text"] for check in self.checks if not check["passed"]]


class Activation(Owned):
    """A background agent that runs by itself, as it was when its author activated it."""

    agent = models.OneToOneField(Agent, on_delete=models.CASCADE, related_name="activation")
    revision = models.ForeignKey(Draft, on_delete=models.CASCADE, related_name="+")
    secret = models.CharField(max_length=64, unique=True)
    next_run_at = models.DateTimeField(null=True, db_index=True)
    user = models.ForeignKey(User, null=True, on_delete=models.SET_NULL, related_name="+")
    created_at = models.DateTimeField(auto_now_add=True)

    def __str__(self) -> str:
        return f"{self.agent}, active"

    @property
    def webhook_path(self) -> str:
        """Empty for an agent that something else starts."""
        trigger = self.revision.config.capabilities.trigger
        by_webhook = trigger is None or trigger.type == "webhook"
        return reverse("agent-webhook", args=[self.secret]) if by_webhook else ""


class BackgroundRun(Job):
    class Trigger(models.TextChoices):
        TEST = "test"
        WEBHOOK = "webhook"
        SCHEDULE = "schedule"
        RECORD = "record"

    agent = models.ForeignKey(Agent, on_delete=models.CASCADE, related_name="background_runs")
    revision = models.ForeignKey(Draft, on_delete=models.CASCADE, related_name="+")
    trigger = models.CharField(max_length=10, choices=Trigger)
    delivery = models.CharField(max_length=80, blank=True, help_text="The same for a repeat.")
    live = models.BooleanField(default=False)
    input = models.TextField(blank=True)
    log = models.JSONField(default=list)
    values = models.JSONField(default=dict)
    memory = models.JSONField(default=dict)

    class Meta:
        ordering = ["-created_at"]
        indexes = [models.Index(fields=["agent", "delivery"])]

    def __str__(self) -> str:
        return f"Run {self.pk}"
